/** Where things lie in an agent's sandbox. */
export const MOUNT_POINT = "/srv/tax";
/** The visible pool, under the mount point. */
export const POOL_FOLDER = "packets/train";
export const ENTRY_MODULE = "tax_engine";
export const HELD_OUT_LIST = "held_out_packet_ids.txt";
