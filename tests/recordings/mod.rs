//! Recordings, saves and rewinding.

mod damaged;
mod headless;
#[cfg(all(feature = "client", target_os = "linux"))]
mod in_game;
mod snapshots;

use std::{
    fs,
    io::{Read, Write},
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde_json::Value;

use crate::support::Folder;

/// A recording's first line, and the rest unpacked.
fn unpacked(folder: &Folder, file: &str) -> (Vec<u8>, Value) {
    let (bytes, mut body) = (fs::read(folder.path(file)).unwrap(), Vec::new());
    let (header, rest) = bytes.split_at(bytes.iter().position(|byte| *byte == b'\n').unwrap() + 1);
    GzDecoder::new(rest).read_to_end(&mut body).unwrap();
    (header.into(), serde_json::from_slice(&body).unwrap())
}

fn packed(header: &[u8], body: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(header.to_vec(), Compression::fast());
    packer.write_all(body).unwrap();
    packer.finish().unwrap()
}

fn tamper(folder: &Folder, file: &str, change: impl FnOnce(&mut Value)) {
    let (header, mut body) = unpacked(folder, file);
    change(&mut body);
    folder.file(file, packed(&header, body.to_string().as_bytes()));
}
