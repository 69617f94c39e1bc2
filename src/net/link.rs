//! One TLS connection that carries messages. A thread reads it and a thread writes it, so its owner never waits.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, TcpStream},
    sync::{
        Arc, Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use rustls::Connection;

use super::limits::{
    Allowance, BYTES_A_SECOND, LARGEST_FROM_A_GUEST, LARGEST_FROM_A_HOST, LARGEST_GREETING, LONGEST_SILENCE,
    MOST_UNSENT,
};

const HEARTBEAT: Duration = Duration::from_secs(1);
const CHUNK: usize = 16 << 10;
/// A frame is its kind, its length in four bytes, and then that many.
const HEADER: usize = 5;
const MESSAGE: u8 = 0;
const PING: u8 = 1;
const PONG: u8 = 2;
/// Roughly the bytes that it takes to keep a message, besides its own.
const OVERHEAD: usize = 64;

pub(super) type Packet = Arc<[u8]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LinkEnd {
    Closed,
    /// It may only be the line, and the other end may come back.
    Silent,
    Garbled,
    /// Its certificate is not the one that was expected.
    Impostor,
}

enum Outgoing {
    Frame(u8, Packet),
    /// TLS has something of its own to send.
    Flush,
    Close,
}

struct LinkState {
    socket: TcpStream,
    tls: Mutex<Connection>,
    opened: Instant,
    /// Until it is, nothing but the handshake is sent unasked.
    is_trusted: AtomicBool,
    end: OnceLock<LinkEnd>,
    unsent: AtomicUsize,
    unread_bytes: AtomicUsize,
    round_trip_micros: AtomicU64,
    traffic: AtomicU64,
}

pub(super) struct Link {
    state: Arc<LinkState>,
    outbox: Sender<Outgoing>,
    /// The mutex only makes it `Sync`.
    inbox: Mutex<Receiver<(Instant, Vec<u8>)>>,
    writer: JoinHandle<()>,
    has_spoken: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Link {
    pub fn open(socket: TcpStream, mut tls: Connection) -> io::Result<Self> {
        socket.set_nonblocking(false)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(LONGEST_SILENCE))?;
        socket.set_write_timeout(Some(LONGEST_SILENCE))?;
        tls.set_buffer_limit(None);
        let is_from_a_guest = matches!(tls, Connection::Server(_));
        let (is_trusted, end, unsent, unread_bytes, round_trip_micros, traffic) = Default::default();
        let (tls, opened) = (Mutex::new(tls), Instant::now());
        let state = Arc::new(LinkState {
            socket,
            tls,
            opened,
            is_trusted,
            end,
            unsent,
            unread_bytes,
            round_trip_micros,
            traffic,
        });
        let (outbox, outgoing) = mpsc::channel();
        let (incoming, inbox) = mpsc::channel();
        let writing = state.clone();
        let writer = thread::Builder::new().spawn(move || writing.write_all(&outgoing))?;
        let link =
            Self { state: state.clone(), outbox: outbox.clone(), inbox: inbox.into(), writer, has_spoken: false };
        thread::Builder::new().spawn(move || {
            let Err(end) = state.read_all(is_from_a_guest, &incoming, &outbox);
            state.end.get_or_init(|| end);
        })?;
        Ok(link)
    }

    pub fn trust(&self) {
        self.state.is_trusted.store(true, Relaxed);
        let _ = self.outbox.send(Outgoing::Flush);
    }

    pub fn send(&mut self, packet: Packet) {
        self.has_spoken = true;
        if self.unsent() >= MOST_UNSENT {
            return self.state.cut(LinkEnd::Silent);
        }
        self.state.unsent.fetch_add(1, Relaxed);
        let _ = self.outbox.send(Outgoing::Frame(MESSAGE, packet));
    }

    /// The next message and when it came. The line's end is given only after all that came before it.
    pub fn receive(&self) -> Result<Option<(Instant, Vec<u8>)>, LinkEnd> {
        let end = self.state.end.get().copied();
        match lock(&self.inbox).try_recv() {
            Ok((arrived, bytes)) => {
                self.state.unread_bytes.fetch_sub(bytes.len() + OVERHEAD, Relaxed);
                Ok(Some((arrived, bytes)))
            }
            Err(_) => end.map_or(Ok(None), Err),
        }
    }

    /// Messages that the system has yet to take.
    pub fn unsent(&self) -> usize {
        self.state.unsent.load(Relaxed)
    }

    /// Zero until it has been measured.
    pub fn round_trip(&self) -> Duration {
        Duration::from_micros(self.state.round_trip_micros.load(Relaxed))
    }

    /// The bytes of TLS that have gone both ways.
    pub fn traffic(&self) -> u64 {
        self.state.traffic.load(Relaxed)
    }

    /// Waits a little for what has been sent to go, as a program must before it ends.
    pub fn close(self) {
        let _ = self.outbox.send(Outgoing::Close);
        let began = Instant::now();
        while !self.writer.is_finished() && began.elapsed() < Duration::from_millis(300) {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if !self.has_spoken {
            self.state.cut(LinkEnd::Closed);
        }
        self.state.end.get_or_init(|| LinkEnd::Closed);
        let _ = self.outbox.send(Outgoing::Close);
    }
}

impl LinkState {
    fn cut(&self, end: LinkEnd) {
        self.end.get_or_init(|| end);
        let _ = self.socket.shutdown(Shutdown::Both);
    }

    fn micros(&self) -> u64 {
        self.opened.elapsed().as_micros() as u64
    }

    fn write_all(&self, outgoing: &Receiver<Outgoing>) {
        let mut next_ping = Instant::now();
        let mut write = || -> io::Result<()> {
            self.write(&[])?;
            loop {
                match outgoing.recv_timeout(HEARTBEAT / 4) {
                    Ok(Outgoing::Frame(kind, packet)) => {
                        self.write_frame(kind, &packet)?;
                        self.unsent.fetch_sub(1, Relaxed);
                    }
                    Ok(Outgoing::Flush) | Err(RecvTimeoutError::Timeout) => self.write(&[])?,
                    Ok(Outgoing::Close) | Err(RecvTimeoutError::Disconnected) => break,
                }
                if self.is_trusted.load(Relaxed) && Instant::now() >= next_ping {
                    next_ping = Instant::now() + HEARTBEAT;
                    self.write_frame(PING, &self.micros().to_le_bytes())?;
                }
            }
            lock(&self.tls).send_close_notify();
            self.write(&[])?;
            self.socket.shutdown(Shutdown::Write)
        };
        // Any other fault, the reader meets too, after the last words that were sent to it.
        if write().is_err_and(|error| end_of(&error) == LinkEnd::Silent) {
            self.cut(LinkEnd::Silent);
        }
    }

    fn write_frame(&self, kind: u8, packet: &[u8]) -> io::Result<()> {
        let (first, rest) = packet.split_at(packet.len().min(CHUNK - HEADER));
        self.write(&[&[kind][..], &(packet.len() as u32).to_le_bytes(), first].concat())?;
        rest.chunks(CHUNK).try_for_each(|chunk| self.write(chunk))
    }

    /// The lock is not held while the socket is waited for.
    fn write(&self, plain: &[u8]) -> io::Result<()> {
        let mut records = Vec::new();
        let mut tls = lock(&self.tls);
        tls.writer().write_all(plain)?;
        while tls.wants_write() {
            tls.write_tls(&mut records)?;
        }
        drop(tls);
        self.traffic.fetch_add(records.len() as u64, Relaxed);
        (&self.socket).write_all(&records)
    }

    fn read_all(
        &self,
        is_from_a_guest: bool,
        incoming: &Sender<(Instant, Vec<u8>)>,
        outbox: &Sender<Outgoing>,
    ) -> Result<std::convert::Infallible, LinkEnd> {
        let usual = if is_from_a_guest { LARGEST_FROM_A_GUEST } else { LARGEST_FROM_A_HOST };
        let mut largest = if is_from_a_guest { LARGEST_GREETING } else { usual };
        let mut allowance = Allowance::default();
        let mut records = vec![0; CHUNK];
        let mut plain = Vec::new();
        loop {
            let must_wait = |allowance: &mut Allowance| {
                self.unread_bytes.load(Relaxed) > usual || (is_from_a_guest && allowance.refill(BYTES_A_SECOND) < 0.0)
            };
            while self.end.get().is_none() && must_wait(&mut allowance) {
                thread::sleep(Duration::from_millis(10));
            }
            self.end.get().copied().map_or(Ok(()), Err)?;
            let count = match (&self.socket).read(&mut records) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(end_of(&error)),
                Ok(0) => return Err(LinkEnd::Closed),
                Ok(count) => count,
            };
            allowance.spend(count as f64);
            self.traffic.fetch_add(count as u64, Relaxed);
            self.decrypt(&records[..count], &mut plain, outbox)?;
            let mut rest = &plain[..];
            while let Some((&[kind, ref length @ ..], after)) = rest.split_first_chunk::<HEADER>() {
                let length = u32::from_le_bytes(*length) as usize;
                if length > largest {
                    return Err(LinkEnd::Garbled);
                }
                let Some((packet, after)) = after.split_at_checked(length) else { break };
                self.take_frame(kind, packet, incoming, outbox)?;
                largest = usual;
                rest = after;
            }
            plain.drain(..plain.len() - rest.len());
        }
    }

    fn decrypt(&self, mut records: &[u8], plain: &mut Vec<u8>, outbox: &Sender<Outgoing>) -> Result<(), LinkEnd> {
        let mut tls = lock(&self.tls);
        while !records.is_empty() {
            if tls.read_tls(&mut records).map_err(|_| LinkEnd::Garbled)? == 0 {
                break;
            }
            let state = tls.process_new_packets().map_err(|error| match error {
                rustls::Error::InvalidCertificate(_) => LinkEnd::Impostor,
                _ => LinkEnd::Garbled,
            })?;
            let mut ready = tls.reader().take(state.plaintext_bytes_to_read() as u64);
            ready.read_to_end(plain).map_err(|_| LinkEnd::Garbled)?;
        }
        if tls.wants_write() {
            let _ = outbox.send(Outgoing::Flush);
        }
        Ok(())
    }

    fn take_frame(
        &self,
        kind: u8,
        packet: &[u8],
        incoming: &Sender<(Instant, Vec<u8>)>,
        outbox: &Sender<Outgoing>,
    ) -> Result<(), LinkEnd> {
        match (kind, packet.try_into().map(u64::from_le_bytes)) {
            (MESSAGE, _) => {
                self.unread_bytes.fetch_add(packet.len() + OVERHEAD, Relaxed);
                let _ = incoming.send((Instant::now(), packet.to_vec()));
            }
            (PING, Ok(_)) if self.is_trusted.load(Relaxed) && self.unsent.load(Relaxed) < MOST_UNSENT => {
                self.unsent.fetch_add(1, Relaxed);
                let _ = outbox.send(Outgoing::Frame(PONG, packet.into()));
            }
            (PING, Ok(_)) => {}
            (PONG, Ok(sent)) => {
                let latest = self.micros().saturating_sub(sent);
                let known = self.round_trip_micros.load(Relaxed);
                self.round_trip_micros.store(if known == 0 { latest } else { (3 * known + latest) / 4 }, Relaxed);
            }
            _ => return Err(LinkEnd::Garbled),
        }
        Ok(())
    }
}

fn end_of(error: &io::Error) -> LinkEnd {
    let is_timeout = matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut);
    if is_timeout { LinkEnd::Silent } else { LinkEnd::Closed }
}
