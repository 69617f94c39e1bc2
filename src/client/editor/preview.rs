//! Shows a document in the game's own picture, as a battle that never runs.
//!
//! An edit repaints only what it has touched, over a sketch of the field that has the new heights and the old paths. The
//! paths are baked on another thread once the hand has come to rest.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{
    document::{Document, EditedFile},
    sculpting::Sculpting,
    things::{Thing, ThingKind},
};
use crate::{
    battle::{Battle, BattleView, FlagView},
    client::{
        job::Job,
        render::BattleScene,
        state::{OnBattleJump, OnBattleStart},
    },
    defs::{Army, Battlefield, Catalog, FlagSetup, MAX_FLAGS, MAX_SOLDIERS, Scenario, Surface},
    field::Field,
    files::{PathStep, defaults},
};

const REST: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(super) struct Preview {
    pub battle: Option<Battle>,
    /// Its Flags where they stand, by id.
    pub flags: Vec<FlagView>,
    /// The world has this battle, and its scene.
    pub is_on_stage: bool,
    /// When the ground last changed, while its paths are yet to be baked.
    sketched: Option<Instant>,
    baking: Option<Job<(Arc<Battlefield>, Arc<Field>, Option<BattleScene>)>>,
}

/// The armies where they start, with all on the field. The rest of a scenario may hold stand-ins for faults.
fn standing_still(scenario: &Scenario) -> Scenario {
    let flag = |flag: &FlagSetup| FlagSetup {
        name: flag.name.clone(),
        at: flag.at,
        facing: flag.facing,
        width: flag.width,
        size: flag.size,
        formation: flag.formation,
        division: flag.division,
        ..FlagSetup::new(&flag.id, flag.unit, flag.soldiers.max(1))
    };
    let army = |army: &Army| Army {
        colour: army.colour,
        banner: army.banner.clone(),
        divisions: army.divisions.clone(),
        ..Army::scripted(&army.name, army.side, army.flags.iter().map(flag).collect())
    };
    let soldiers: u64 = scenario.flags().map(|(_, flag)| u64::from(flag.soldiers)).sum();
    let still = Scenario { rules: scenario.rules, time_limit: 1.0, ..default() };
    if !(1..=64).contains(&scenario.armies.len()) || scenario.flags().count() > MAX_FLAGS || soldiers > MAX_SOLDIERS {
        return Scenario { armies: vec![Army::scripted("", 0, Vec::new())], ..still };
    }
    Scenario {
        armies: scenario.armies.iter().map(army).collect(),
        divisions: scenario.divisions.clone(),
        pickups: scenario.pickups.clone(),
        ..still
    }
}

fn has_structures(battle: &Battle) -> bool {
    let field = battle.battlefield();
    let is_deck = |zone: &crate::defs::Zone| battle.catalog.terrain[zone.terrain].surface == Surface::Deck;
    !field.walls.is_empty() || !field.gates.is_empty() || field.zones.iter().any(is_deck)
}

impl Preview {
    /// Its paths are those of the ground as it is.
    pub fn is_baked(&self) -> bool {
        self.sketched.is_none()
    }

    pub fn flags_of(&self, thing: &Thing) -> Vec<&FlagView> {
        let (Some(battle), Some(army), Some(&PathStep::Item(index))) =
            (&self.battle, thing.place.index_in("armies"), thing.place.path.last())
        else {
            return Vec::new();
        };
        let own = self.flags.iter().filter(|flag| flag.army.index() == army);
        let written = |flag: &FlagView| battle.scenario().divisions[flag.division?.index()].written;
        match thing.kind {
            ThingKind::Flag => own.skip(index).take(1).collect(),
            ThingKind::Division => own.filter(|flag| written(flag) == Some(index)).collect(),
            _ => Vec::new(),
        }
    }

    /// A battlefield that has a fault is shown as it last was.
    pub fn show(&mut self, world: &mut World, document: &Document, catalog: &Arc<Catalog>) {
        let Ok(id) = catalog.scenarios.find(document.id(EditedFile::Scenario)) else { return };
        let scenario = Arc::new(standing_still(&catalog.scenarios[id]));
        let own = catalog.battlefields.find(document.id(EditedFile::Battlefield)).ok();
        let sound = own.filter(|id| catalog.battlefields.sound(*id).is_some()).map(|id| catalog.battlefields.share(id));
        let last = self.battle.as_ref().map(|battle| Arc::new(battle.battlefield().clone()));
        let battlefield = sound
            .or(last)
            .unwrap_or_else(|| Arc::new(Battlefield { size: Vec2::splat(300.0), ..defaults(&**catalog) }));
        let stage = |field| Battle::staged(catalog.clone(), scenario.clone(), (battlefield.clone(), field), 0);
        let old = self.battle.take().filter(|old| old.battlefield().size == battlefield.size);
        let repainted = old.as_ref().filter(|_| self.is_on_stage).and_then(|old| {
            let was = old.battlefield();
            let is_reshaped = (&was.heightmap, &was.hills) != (&battlefield.heightmap, &battlefield.hills);
            let reshaped = is_reshaped.then(|| Rect::from_center_size(Vec2::ZERO, battlefield.size));
            let sketch = (!was.lies_as(&battlefield)).then(|| old.field.sketch(&battlefield, reshaped));
            let moved = sketch.as_ref().and_then(|(_, moved)| *moved);
            let battle = stage(sketch.map_or(old.field.clone(), |(field, _)| Arc::new(field)));
            world.resource::<BattleScene>().can_become(&battle).then(|| self.repaint(world, old, battle, moved))
        });
        let battle = repainted.unwrap_or_else(|| {
            let is_good =
                |old: &Battle| !self.is_on_stage && self.is_baked() && old.battlefield().lies_as(&battlefield);
            let field =
                old.filter(is_good).map_or_else(|| Arc::new(Field::bake(&battlefield, catalog)), |old| old.field);
            self.sketched = None;
            stage(field)
        });
        self.begin(world, battle);
    }

    fn repaint(&mut self, world: &mut World, old: &Battle, battle: Battle, moved: Option<Rect>) -> Battle {
        BattleScene::repaint(world, &battle, old.battlefield(), moved);
        if !Arc::ptr_eq(&old.field, &battle.field) {
            self.sketched = Some(Instant::now());
            if has_structures(old) || has_structures(&battle) {
                BattleScene::rebuild_structures(world, &battle);
            }
        }
        battle
    }

    fn begin(&mut self, world: &mut World, battle: Battle) {
        self.battle = Some(battle.clone());
        self.is_on_stage = true;
        battle.begin(world);
        world.run_schedule(OnBattleStart);
        world.run_schedule(OnBattleJump);
        self.flags.clone_from(&world.resource::<BattleView>().flags);
    }

    /// The soldiers are left as they are, and ride on the ground.
    pub fn show_stroke(&mut self, world: &mut World, stroke: &mut Sculpting) {
        let Some((area, old)) = stroke.unshown.take().zip(self.battle.clone()) else { return };
        let battlefield = Arc::new(stroke.battlefield());
        let (field, moved) = old.field.sketch(&battlefield, Some(area));
        let battle = old.on_ground(battlefield, Arc::new(field));
        BattleScene::repaint(world, &battle, old.battlefield(), moved);
        self.sketched = Some(Instant::now());
        *world.resource_mut::<Battle>().bypass_change_detection() = battle.clone();
        self.battle = Some(battle);
    }

    /// Starts baking the paths when that is due, and takes them in. Returns whether it has.
    pub fn settle(&mut self, world: &mut World, catalog: &Arc<Catalog>) -> bool {
        let Some((since, battle)) = self.sketched.zip(self.battle.clone()) else { return false };
        match self.baking.take().map(Job::into_result) {
            Some(Err(running)) => self.baking = Some(running),
            Some(Ok(Ok((battlefield, field, scene)))) if battlefield.lies_as(battle.battlefield()) => {
                let scenario = Arc::new(standing_still(battle.scenario()));
                let battle =
                    Battle::staged(catalog.clone(), scenario, (Arc::new(battle.battlefield().clone()), field), 0);
                match scene.filter(|scene| scene.can_become(&battle)) {
                    Some(scene) => {
                        scene.set(world);
                        BattleScene::repaint(world, &battle, &battlefield, None);
                    }
                    None if has_structures(&battle) => BattleScene::rebuild_structures(world, &battle),
                    None => {}
                }
                self.sketched = None;
                self.begin(world, battle);
                return true;
            }
            _ if since.elapsed() > REST => {
                let is_outgrown = world.resource::<BattleScene>().is_outgrown();
                self.baking = Some(Job::start(1, move |_| {
                    let battlefield = Arc::new(battle.battlefield().clone());
                    let field = Arc::new(Field::bake(&battlefield, &battle.catalog));
                    let scene =
                        is_outgrown.then(|| BattleScene::build(&battle.on_ground(battlefield.clone(), field.clone())));
                    Ok((battlefield, field, scene))
                }));
            }
            _ => {}
        }
        false
    }
}
