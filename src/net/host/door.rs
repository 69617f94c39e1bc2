//! The listening socket, and the connections that have yet to say who they are.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
    sync::Arc,
    time::Instant,
};

use rustls::{ServerConfig, ServerConnection};

use crate::net::{
    keys::HostKey,
    limits::{MOST_WAITING, TIME_TO_GREET},
    link::Link,
    tls::host_config,
};

pub(super) const USUAL_PORT: u16 = 7470;

pub(super) struct Door {
    listener: TcpListener,
    config: Arc<ServerConfig>,
    /// The oldest first.
    waiting: Vec<(IpAddr, Instant, Link)>,
    pub address: SocketAddr,
}

impl Door {
    /// With no address, it listens on all of the machine's, at the usual port or else at any.
    pub fn open(address: Option<SocketAddr>, key: &HostKey) -> Result<Self, String> {
        let everywhere = |port| TcpListener::bind((Ipv4Addr::UNSPECIFIED, port));
        let open = || -> io::Result<Self> {
            let listener =
                address.map_or_else(|| everywhere(USUAL_PORT).or_else(|_| everywhere(0)), TcpListener::bind)?;
            listener.set_nonblocking(true)?;
            let config = host_config(key).map_err(io::Error::other)?;
            Ok(Self { address: listener.local_addr()?, listener, config, waiting: Vec::new() })
        };
        let place = address.map_or("any port".into(), |address| address.to_string());
        open().map_err(|error| format!("cannot listen on {place}: {error}"))
    }

    /// Where others on its network can reach it. Nothing is sent to find that out.
    pub fn likely_address(&self) -> SocketAddr {
        if !self.address.ip().is_unspecified() {
            return self.address;
        }
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let usable = interfaces.filter(|each| each.is_oper_up() && !each.is_loopback() && !each.is_link_local());
        let first = usable.map(|each| each.ip()).find(|ip| ip.is_ipv4() == self.address.is_ipv4());
        SocketAddr::new(first.unwrap_or(Ipv4Addr::LOCALHOST.into()), self.address.port())
    }

    /// Those whose first message has come, each with that message.
    pub fn arrivals(&mut self) -> Vec<(Link, Vec<u8>)> {
        let mut arrivals = Vec::new();
        for (from, since, link) in std::mem::take(&mut self.waiting) {
            match link.receive() {
                Ok(Some((_, greeting))) => arrivals.push((link, greeting)),
                Ok(None) if since.elapsed() < TIME_TO_GREET => self.waiting.push((from, since, link)),
                _ => {}
            }
        }
        for _ in 0..MOST_WAITING / 4 {
            let Ok((socket, from)) = self.listener.accept() else { break };
            self.make_room();
            let tls = ServerConnection::new(self.config.clone()).map_err(io::Error::other);
            let link = tls.and_then(|tls| Link::open(socket, tls.into()));
            self.waiting.extend(link.map(|link| (from.ip(), Instant::now(), link)));
        }
        arrivals
    }

    /// The oldest from the address with the most goes, so that those who only wait cannot keep others out.
    fn make_room(&mut self) {
        if self.waiting.len() >= MOST_WAITING {
            let from_there =
                |index: &usize| self.waiting.iter().filter(|(from, ..)| *from == self.waiting[*index].0).count();
            self.waiting.remove((0..self.waiting.len()).rev().max_by_key(from_there).unwrap_or(0));
        }
    }
}
