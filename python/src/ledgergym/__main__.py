from ledgergym.command import main

main()
