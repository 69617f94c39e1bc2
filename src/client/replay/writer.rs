//! Writes recordings beside the battle, one at a time and in order.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
};

use bevy::tasks::{IoTaskPool, Task, block_on};

use crate::{
    files::write_atomically,
    record::{Recording, RecordingLibrary, Summary},
};

#[derive(Default)]
pub(super) struct RecordingWriter(Option<Task<Result<(), String>>>);

impl RecordingWriter {
    pub fn is_busy(&self) -> bool {
        self.0.as_ref().is_some_and(|task| !task.is_finished())
    }

    /// Waits for the write in hand, if there is one, and says what came of it.
    pub fn finish(&mut self) -> Result<(), String> {
        self.0.take().map_or(Ok(()), block_on)
    }

    /// The last write must have been finished, since dropping a `Task` cancels it.
    pub fn start(&mut self, library: RecordingLibrary, path: PathBuf, (recording, summary): (Recording, Summary)) {
        let write = move || {
            let complain = |error: io::Error| format!("The recording cannot be saved to {}: {error}", path.display());
            recording.encode(&summary).and_then(|bytes| write_atomically(&path, &bytes)).map_err(complain)?;
            // An old file that will not go is no loss.
            let _ = library.is_automatic(&path).then(|| library.prune(&path));
            Ok(())
        };
        // A panic here must not end the battle.
        self.0 = Some(IoTaskPool::get().spawn(async {
            catch_unwind(AssertUnwindSafe(write)).unwrap_or(Err("The recording cannot be saved.".into()))
        }));
    }
}
