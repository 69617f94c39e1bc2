//! Shares the crowd's work among threads.

use std::sync::{Mutex, PoisonError, mpsc};

use bevy::prelude::*;
use rayon::prelude::*;

use super::{
    Animator, Body, SubUnit,
    neighbours::{Disc, Neighbours},
};

/// Soldiers handed to a thread at a time.
const BATCH: usize = 512;
/// Fewer are done sooner than a thread wakes.
const MIN_SOLDIERS_FOR_THREADS: usize = 4000;

pub(super) type SoldierColumns<'a> = (&'a [SubUnit], &'a mut [Body], &'a mut [Animator], &'a mut [Disc]);

/// With no pool, all runs on the caller's thread. The result is the same.
#[derive(Resource, Default)]
pub(crate) struct CrowdThreads(Option<rayon::ThreadPool>);

/// The grid, or the promise of it from another thread.
#[derive(Resource, Default)]
pub(super) struct Separation {
    ready: Neighbours,
    pending: Option<Mutex<mpsc::Receiver<Neighbours>>>,
}

impl Separation {
    pub fn finish(&mut self) -> &mut Neighbours {
        if let Some(pending) = self.pending.take() {
            self.ready = pending.into_inner().unwrap_or_else(PoisonError::into_inner).recv().unwrap_or_default();
        }
        &mut self.ready
    }
}

impl CrowdThreads {
    pub fn new(threads: usize) -> Result<Self, rayon::ThreadPoolBuildError> {
        (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build()).transpose().map(Self)
    }

    fn pool_for(&self, soldiers: usize) -> Option<&rayon::ThreadPool> {
        if soldiers >= MIN_SOLDIERS_FOR_THREADS { self.0.as_ref() } else { None }
    }

    /// `work` is also told how many come before its batch.
    pub(super) fn for_each_batch(
        &self,
        (soldiers, bodies, animators, discs): SoldierColumns,
        work: impl Fn(usize, SoldierColumns) + Sync,
    ) {
        let Some(pool) = self.pool_for(soldiers.len()) else { return work(0, (soldiers, bodies, animators, discs)) };
        let batches = (
            soldiers.par_chunks(BATCH),
            bodies.par_chunks_mut(BATCH),
            animators.par_chunks_mut(BATCH),
            discs.par_chunks_mut(BATCH),
        );
        pool.install(|| batches.into_par_iter().enumerate().for_each(|(batch, columns)| work(batch * BATCH, columns)));
    }

    /// On one of the pool's threads, while the caller's goes on to the next tick of the battle.
    pub(super) fn start(&self, separation: &mut Separation) {
        let Some(pool) = self.pool_for(separation.ready.discs.len()) else { return separation.ready.compute_pushes() };
        let (sender, receiver) = mpsc::channel();
        let mut neighbours = std::mem::take(&mut separation.ready);
        separation.pending = Some(Mutex::new(receiver));
        pool.spawn(move || {
            neighbours.compute_pushes();
            // The world may have been dropped meanwhile.
            let _ = sender.send(neighbours);
        });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        battle::{Battle, BattlePlugin, run_tick},
        crowd::{CrowdPlugin, run_crowd},
        defs::{Catalog, DataFiles},
    };

    /// Lines of spearmen who start at blows, with enough soldiers that the work is shared.
    fn melee() -> Battle {
        let army = |x: f32, facing: u32| {
            let flag = |line: i32| {
                format!(
                    r#"(id: "{facing}_{line}", unit: "spearmen", soldiers: 100, at: ({x}, {}), facing: {facing})"#,
                    line * 14
                )
            };
            format!(
                r#"(name: "{facing}", commander: Scripted, flags: [{}])"#,
                (-10..=10).map(flag).collect::<Vec<_>>().join(",")
            )
        };
        let scenario =
            format!(r#"(name: "Melee", battlefield: "melee", armies: [{}, {}])"#, army(-5.0, 0), army(5.0, 180));
        let mut files = DataFiles::shipped();
        files.lay_texts([
            ("assets/battlefields/melee.ron", r#"(name: "Melee", size: (60, 340))"#.to_owned()),
            ("assets/scenarios/melee.ron", scenario),
        ]);
        Battle::new(Arc::new(Catalog::load(&files).unwrap()), "melee", 0).unwrap()
    }

    fn app_with(battle: Battle, threads: usize) -> App {
        let mut app = App::new();
        app.add_plugins((BattlePlugin, CrowdPlugin)).insert_resource(CrowdThreads::new(threads).unwrap());
        battle.begin(app.world_mut());
        run_crowd(app.world_mut());
        app
    }

    /// `Debug` prints each field, and every digit of a float.
    fn soldiers_of(world: &mut World) -> Vec<String> {
        world.query::<(&SubUnit, &Body, &Animator)>().iter(world).map(|soldier| format!("{soldier:?}")).collect()
    }

    #[test]
    fn three_threads_move_every_soldier_exactly_as_one_does() {
        let battle = melee();
        let mut apps = [1, 3].map(|threads| app_with(battle.clone(), threads));
        for _ in 0..60 {
            for (app, is_threaded) in apps.iter_mut().zip([false, true]) {
                run_tick(app.world_mut());
                run_crowd(app.world_mut());
                assert_eq!(app.world().resource::<Separation>().pending.is_some(), is_threaded);
            }
        }
        let [alone, shared] = apps.each_mut().map(|app| soldiers_of(app.world_mut()));
        assert_eq!([alone.len(), shared.len()], [4200; 2]);
        assert_eq!(alone.iter().zip(&shared).find(|(alone, shared)| alone != shared), None);
        let world = apps[1].world_mut();
        assert!(world.query::<&Animator>().iter(world).any(|animator| !animator.is_alive()), "nobody fell");
        assert!(world.resource_mut::<Separation>().finish().pushes.iter().any(|push| *push != Vec2::ZERO));
    }

    #[test]
    fn a_large_crowd_is_moved_in_batches_on_the_pool() {
        let mut app = app_with(melee(), 1);
        let world = app.world_mut();
        let soldiers: Vec<_> = world.query::<&SubUnit>().iter(world).copied().collect();
        let count = soldiers.len();
        let mut bodies = vec![Body::default(); count];
        let mut animators = vec![Animator::idle(0.0); count];
        let mut discs = vec![Disc::default(); count];
        CrowdThreads::new(3).unwrap().for_each_batch(
            (&soldiers, &mut bodies, &mut animators, &mut discs),
            |before, (_, bodies, ..)| {
                assert!(rayon::current_thread_index().is_some() && bodies.len() <= BATCH);
                bodies.iter_mut().zip(before..).for_each(|(body, index)| body.disc = index as u32);
            },
        );
        assert!(bodies.iter().map(|body| body.disc).eq(0..count as u32));
    }
}
