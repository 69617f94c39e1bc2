//! How a host and a player are known, and the files that keep their keys.

use std::{
    fs::{File, TryLockError},
    io::{self, Read},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use ring::{
    digest::{SHA256, digest},
    hmac,
    rand::{SystemRandom, generate},
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::files::{normalise, read_at_most, write_private};

const TIME_TO_DIE: Duration = Duration::from_millis(1500);

/// The SHA-256 of a host's certificate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fingerprint(pub [u8; 32]);

/// It is in the invite, and lets one in.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Secret(pub [u8; 16]);

/// What one host knows one player by. No other host is given the same.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct PlayerToken(Secret);

impl Fingerprint {
    pub fn of(certificate: &[u8]) -> Self {
        Self(digest(&SHA256, certificate).as_ref().try_into().expect("SHA-256 gives 32 bytes"))
    }
}

impl Secret {
    pub fn random() -> Self {
        Self(generate(&SystemRandom::new()).expect("the system has random numbers").expose())
    }

    pub fn random_number() -> u64 {
        xxh3_64(&Self::random().0)
    }
}

/// Through their hashes, so that the time it takes says nothing of how much was right.
impl PartialEq for Secret {
    fn eq(&self, other: &Self) -> bool {
        Fingerprint::of(&self.0) == Fingerprint::of(&other.0)
    }
}

impl PlayerToken {
    fn of(key: &[u8], host: Fingerprint) -> Self {
        let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key), &host.0);
        Self(Secret(*tag.as_ref().first_chunk().expect("SHA-256 gives 32 bytes")))
    }
}

/// A host keeps one, so that those who come back to a battle or a march are known.
#[derive(Serialize, Deserialize)]
pub(super) struct HostKey {
    pub certificate: Vec<u8>,
    pub private: Vec<u8>,
}

impl HostKey {
    pub fn open(home: &Path) -> Result<Self, String> {
        let path = home.join("host.key");
        let open = || {
            create_once(&path, || {
                let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).map_err(io::Error::other)?;
                let key = Self { certificate: made.cert.der().to_vec(), private: made.signing_key.serialize_der() };
                Ok(serde_json::to_vec(&key)?)
            })?;
            Ok(serde_json::from_slice(&read_at_most(&path, 1 << 20)?)?)
        };
        open().map_err(|error| unusable(&path, &error))
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.certificate)
    }

    /// For the host's own player.
    pub fn token(&self) -> PlayerToken {
        PlayerToken::of(&self.private, self.fingerprint())
    }
}

/// A player has one for each name. Its file stays locked, so that a second program with that name is another player.
pub(super) struct PlayerKey {
    bytes: Vec<u8>,
    _lock: File,
}

impl PlayerKey {
    pub fn open(home: &Path, name: &str) -> Result<Self, String> {
        let stem = xxh3_64(normalise(name).as_bytes());
        let mut paths = (1..).map(|number| home.join("players").join(format!("{stem:016x}-{number}.key")));
        // A program that has just been killed keeps its lock for a moment.
        let until = Instant::now() + TIME_TO_DIE;
        let open =
            |path: PathBuf| Self::unless_in_use(&path, until).map_err(|error| unusable(&path, &error)).transpose();
        paths.find_map(open).expect("the paths never end")
    }

    fn unless_in_use(path: &Path, waits_until: Instant) -> io::Result<Option<Self>> {
        create_once(path, || Ok([Secret::random().0, Secret::random().0].concat()))?;
        let file = File::open(path)?;
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if Instant::now() > waits_until {
                return Ok(None);
            }
            std::thread::sleep(TIME_TO_DIE / 50);
        }
        let mut bytes = vec![0; 32];
        (&file).read_exact(&mut bytes)?;
        Ok(Some(Self { bytes, _lock: file }))
    }

    pub fn token_for(&self, host: Fingerprint) -> PlayerToken {
        PlayerToken::of(&self.bytes, host)
    }
}

/// Another program may be making it at the same moment.
fn create_once(path: &Path, make: impl FnOnce() -> io::Result<Vec<u8>>) -> io::Result<()> {
    if path.exists() {
        return Ok(());
    }
    match write_private(path, &make()?, false) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        written => written,
    }
}

fn unusable(path: &Path, error: &io::Error) -> String {
    format!("the key {} cannot be used: {error}", path.display())
}
