//! Every user of a computer can reach its loopback ports. Linux says whose a connection is; other systems do not.

use std::fs;
use std::net::SocketAddr;

const ROOT: &str = "0";

/// Root does not count: it can read the files anyway, and forwards ports for others.
pub fn is_another_user(peer: SocketAddr) -> bool {
    let read = |path| fs::read_to_string(path).unwrap_or_default();
    let (status, sockets) = (read("/proc/self/status"), read("/proc/net/tcp") + &read("/proc/net/tcp6"));
    let own = status.lines().find_map(|line| line.strip_prefix("Uid:")?.split_whitespace().next());
    owners(&sockets, peer.port()).any(|owner| owner != ROOT && Some(owner) != own)
}

/// The users who have a connection from this port.
fn owners(sockets: &str, port: u16) -> impl Iterator<Item = &str> {
    let ending = format!(":{port:04X}");
    sockets.lines().filter_map(move |line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [_, local, _, _, _, _, _, owner, ..] if local.ends_with(&ending) && local.contains("7F") => Some(owner),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_connection_is_its_makers() {
        let sockets = "  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode
            0: 0100007F:20E1 0100007F:C350 01 00000000:00000000 00:00000000 00000000  1000        0 11
            1: 0100007F:C350 0100007F:20E1 01 00000000:00000000 00:00000000 00000000  1001        0 12";
        assert_eq!(owners(sockets, 50_000).collect::<Vec<_>>(), ["1001"]);
    }
}
