#!/bin/sh
# In the sidecar. `play ENV ID` holds one episode for the agent, and `finish` ends it and waits until it is logged.
if [ "$1" = play ]; then
  ledgergym mcp "$2" --id "$3" --socket /run/ledgergym/socket --out /episode --player harbor &
  echo $! >/run/episode.pid
  wait
  touch /run/episode.ended
  # Harbor copies the log out of a running container.
  exec sleep infinity
fi
kill "$(cat /run/episode.pid)"
until [ -e /run/episode.ended ]; do sleep 0.2; done
