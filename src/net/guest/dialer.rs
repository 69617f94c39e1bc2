//! Reaching the host, on a thread of its own.

use std::{
    io,
    net::{TcpStream, ToSocketAddrs},
    thread::{self, JoinHandle},
    time::Duration,
};

use crate::net::{
    invite::Invite,
    link::{Link, Packet},
    tls::guest_connection,
};

const TIME_TO_CONNECT: Duration = Duration::from_secs(4);

pub(super) struct Dialer(Option<JoinHandle<io::Result<Link>>>);

impl Dialer {
    /// TLS sends `greeting` only once the host has proved to be the invite's.
    pub fn start(invite: Invite, greeting: Packet, wait: Duration) -> Self {
        Self(Some(thread::spawn(move || {
            thread::sleep(wait);
            let mut socket = Err(io::Error::other("that name has no address"));
            for address in invite.address.to_socket_addrs()? {
                socket = socket.or_else(|_| TcpStream::connect_timeout(&address, TIME_TO_CONNECT));
            }
            let mut link = Link::open(socket?, guest_connection(invite.fingerprint).map_err(io::Error::other)?)?;
            link.send(greeting);
            link.trust();
            Ok(link)
        })))
    }

    /// Gives its result once.
    pub fn poll(&mut self) -> Option<io::Result<Link>> {
        self.0.take_if(|thread| thread.is_finished())?.join().ok()
    }
}
