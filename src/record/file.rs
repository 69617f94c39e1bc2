//! A recording's file: one line of JSON that says what it is, and then the rest as gzipped JSON.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    path::Path,
};

use serde::{Deserialize, Serialize};

use super::{
    Recording,
    compression::{compress, decompress, verify},
    packing::Packed,
};
use crate::battle::{Battle, Outcome};

pub(super) const EXTENSION: &str = "flagfall";
const FORMAT: &str = "flagfall recording";
const VERSION: u32 = 2;
const LONGEST_HEADER: u64 = 4096;

#[derive(Serialize, Deserialize)]
struct RecordingHeader {
    format: String,
    version: u32,
    #[serde(default)]
    summary: serde_json::Value,
}

/// What a list of recordings shows.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Summary {
    pub title: String,
    pub seconds: f64,
    /// Absent while the battle is unfinished.
    pub result: Option<String>,
    /// Every retry of a battle has the same two. The id is empty in older files.
    pub scenario: String,
    pub seed: u64,
    /// Its player was the host of others.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_hosted: bool,
}

impl Summary {
    pub fn of(battle: &Battle, recording: &Recording) -> Self {
        let short = |text: &str| text.chars().take(60).collect::<String>();
        let result = recording.end.outcome.map(|outcome| match outcome {
            Outcome::Victory(army) => format!("{} won", short(battle.side_name(army))),
            Outcome::Mutual | Outcome::TimeLimit => "A draw".into(),
        });
        Self {
            title: short(&battle.scenario().name),
            seconds: battle.seconds_at(recording.last_tick()),
            result,
            scenario: short(&recording.setup.scenario),
            seed: recording.setup.seed,
            is_hosted: recording.workspace.hosted.is_some(),
        }
    }

    pub fn read(path: &Path) -> Result<Self, String> {
        read_header(&mut open(path).map_err(|error| error.to_string())?)
    }
}

fn open(path: &Path) -> io::Result<BufReader<File>> {
    // Opening a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    File::open(path).map(BufReader::new)
}

fn read_header(file: &mut impl BufRead) -> Result<Summary, String> {
    let mut line = Vec::new();
    file.take(LONGEST_HEADER).read_until(b'\n', &mut line).map_err(|error| error.to_string())?;
    match serde_json::from_slice::<RecordingHeader>(&line).ok().filter(|header| header.format == FORMAT) {
        Some(RecordingHeader { version: 1..=VERSION, summary, .. }) => {
            Ok(Summary::deserialize(summary).unwrap_or_default())
        }
        Some(RecordingHeader { version, .. }) if version > VERSION => Err(format!(
            "it is from a later Flagfall: its format is version {version}, and this one reads up to {VERSION}"
        )),
        _ if starts_as_one(&line) => Err("it is damaged: its first line is cut short or corrupt".into()),
        _ if line.is_empty() => Err("it is empty".into()),
        _ => Err("it is not a Flagfall recording".into()),
    }
}

fn starts_as_one(bytes: &[u8]) -> bool {
    bytes.starts_with(format!("{{\"format\":\"{FORMAT}\"").as_bytes())
}

/// Whether it starts as a recording does, of any version.
pub(super) fn has_header(path: &Path) -> io::Result<bool> {
    open(path)?.fill_buf().map(starts_as_one)
}

/// By its name, or else by how it starts.
pub(crate) fn is_recording(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
        || has_header(path).unwrap_or(false)
}

impl Recording {
    pub fn encode(self, summary: &Summary) -> io::Result<Vec<u8>> {
        let header =
            RecordingHeader { format: FORMAT.into(), version: VERSION, summary: serde_json::to_value(summary)? };
        let body = serde_json::to_vec(&self.pack())?;
        let mut bytes = serde_json::to_vec(&header)?;
        bytes.push(b'\n');
        bytes.extend(compress(&body)?);
        Ok(bytes)
    }

    /// The error is a cause, to follow the file's name.
    pub fn read(path: &Path) -> Result<Self, String> {
        Self::read_from(open(path).map_err(|error| error.to_string())?)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        Self::read_from(io::Cursor::new(bytes))
    }

    fn read_from(mut file: impl BufRead + Seek) -> Result<Self, String> {
        read_header(&mut file)?;
        let describe = |error: io::Error| error.to_string();
        let start = file.stream_position().map_err(describe)?;
        let end = file.seek(SeekFrom::End(0)).map_err(describe)?;
        file.seek(SeekFrom::Start(start)).map_err(describe)?;
        verify(&mut file, end.saturating_sub(start))?;
        file.seek(SeekFrom::Start(start)).map_err(describe)?;
        let packed = serde_json::from_reader::<_, Packed>(BufReader::new(decompress(file)))
            .map_err(|error| error.to_string().chars().take(200).collect());
        packed.and_then(Packed::unpack).map_err(|cause| format!("it is damaged: {cause}"))
    }
}
