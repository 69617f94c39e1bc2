//! A recording plays from its first moment while another thread fights it to its end.

use bevy::prelude::*;

use super::{ReplaySession, complain};
use crate::{
    battle::{Battle, BattleView},
    client::{job::Job, state::OnBattleJump},
    files::warn,
    record::Replay,
};

/// A jump farther than this beyond what has been fought would hold up the window, and so waits for the other thread.
const SECONDS_IN_REACH: f64 = 15.0;

pub(super) fn start(replay: &Replay) -> Job<Replay> {
    let opening = replay.opening.clone();
    let recording = replay.recording.clone();
    Job::start(0, move |progress| Replay::check(opening, recording, progress))
}

/// Whether the moment that is sought must wait.
pub(super) fn is_awaited(world: &World) -> bool {
    let ReplaySession { checking: Some(_), sought: Some(tick), .. } = world.resource() else { return false };
    let reached = world.resource::<Replay>().last_keyframe_tick().max(world.resource::<BattleView>().tick);
    *tick > reached + world.resource::<Battle>().ticks_in(SECONDS_IN_REACH)
}

pub(super) fn finish(world: &mut World) {
    let Some(job) = world.resource_mut::<ReplaySession>().checking.take() else { return };
    let replay = world.resource::<Replay>();
    // What is shown has gone astray, or has come to its end, so the answer cannot be far behind.
    let is_needed = replay.difference.is_some() || replay.ran_out_at.is_some();
    match if is_needed { Ok(job.wait()) } else { job.into_result() } {
        Err(job) => world.resource_mut::<ReplaySession>().checking = Some(job),
        Ok(Err(cause)) => complain(world, format!("The recording cannot be played to its end: {cause}.")),
        Ok(Ok(checked)) => {
            checked.difference.iter().for_each(|difference| warn(&format!("the recording {}", difference.warning())));
            if checked.replace_unchecked(world) {
                world.run_schedule(OnBattleJump);
            }
        }
    }
}
