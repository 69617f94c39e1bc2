//! A line between a guest and his host that a test can cut.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

pub struct Line {
    /// The host's, but by way of this.
    pub invite: String,
    is_cut: Arc<AtomicBool>,
}

impl Line {
    pub fn to(invite: &str) -> Self {
        let host = invite.split('/').nth(2).unwrap().to_owned();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let line =
            Self { invite: invite.replace(&host, &listener.local_addr().unwrap().to_string()), is_cut: Arc::default() };
        let is_cut = line.is_cut.clone();
        thread::spawn(move || {
            for guest in listener.incoming().flatten().filter(|_| !is_cut.load(Relaxed)) {
                let Ok(host) = TcpStream::connect(&host) else { continue };
                for (from, to) in [(guest.try_clone().unwrap(), host.try_clone().unwrap()), (host, guest)] {
                    let is_cut = is_cut.clone();
                    thread::spawn(move || carry(from, to, &is_cut));
                }
            }
        });
        line
    }

    /// While it is cut, it swallows all and tells neither end.
    pub fn set_cut(&self, is_cut: bool) {
        self.is_cut.store(is_cut, Relaxed);
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, is_cut: &AtomicBool) {
    let mut bytes = [0; 16 << 10];
    let mut has_lost_some = false;
    while let Ok(count @ 1..) = from.read(&mut bytes) {
        has_lost_some |= is_cut.load(Relaxed);
        if !has_lost_some && to.write_all(&bytes[..count]).is_err() {
            break;
        }
    }
    if !has_lost_some {
        let _ = to.shutdown(Shutdown::Write);
    }
}
