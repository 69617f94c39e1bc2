//! All that is built once for a battle and then only drawn.

use std::sync::Arc;

use bevy::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    bridges::build_decks,
    decals::build_dash,
    dust::build_puff,
    ground::Ground,
    models::{Baker, Library, MeshId},
    portraits::Gallery,
    scenery::{Prop, place_scenery},
    sparks::build_spark,
    walls::{build_leaf, build_walls},
};
use crate::{
    battle::{Battle, FlagView},
    crowd::Strides,
    data::{DataError, Findings, Unit},
};

#[derive(Resource, Clone, Deref)]
pub(in crate::client) struct Stage(Arc<Built>);

pub(in crate::client) struct Built {
    pub(super) library: Library,
    pub(super) ground: Ground,
    pub(super) props: Vec<Prop>,
    /// By unit.
    pub(super) units: Vec<Cast>,
    /// By missile.
    pub(super) missiles: Vec<MeshId>,
    /// By army.
    pub(super) banners: Vec<MeshId>,
    /// By pickup.
    pub(super) pickups: Vec<MeshId>,
    /// A chevron on the usual banner, and that banner's height.
    pub(super) rank: (MeshId, f32),
    /// Bridges and walls.
    pub(super) works: MeshId,
    pub(super) leaf: MeshId,
    pub(super) spark: MeshId,
    pub(super) puff: MeshId,
    pub(super) dash: MeshId,
    pub(super) ring: MeshId,
    pub(super) chevron: MeshId,
    /// What is wrong with the models that have stand-ins.
    faults: Option<DataError>,
    /// Of the data that it was built from.
    look: u64,
}

/// The meshes of one unit.
pub(super) struct Cast {
    pub soldier: MeshId,
    pub carrier: MeshId,
    banner: Option<MeshId>,
}

impl Stage {
    pub fn build(battle: &Battle) -> Self {
        let catalog = &*battle.catalog;
        let mut baker = Baker::new(catalog);
        let units = catalog.units.all().map(|unit: &Unit| {
            let usual = catalog.model(&unit.model).carrier.as_ref().filter(|_| unit.has_a_man_to_spare());
            Cast {
                soldier: baker.bake(&unit.model),
                carrier: baker.bake(unit.carrier.as_ref().or(usual).unwrap_or(&unit.model)),
                banner: unit.banner.as_ref().map(|banner| baker.bake(banner)),
            }
        });
        let units = units.collect();
        let missiles = catalog.missiles.all().map(|missile| baker.bake(&missile.model)).collect();
        let usual = baker.shipped("banner");
        let banners =
            battle.armies().map(|army| battle.army(army).banner.as_ref().map_or(usual, |own| baker.bake(own)));
        let banners = banners.collect();
        let pickups = battle.scenario().pickups.iter().map(|pickup| baker.bake(&pickup.model)).collect();
        let rank = (baker.shipped("rank"), baker.library[usual].height);
        let props = place_scenery(battle, &mut baker);
        let [ring, chevron] = ["ring", "chevron"].map(|id| baker.shipped(id));
        let works = [build_decks(battle), build_walls(battle)].concat();
        let [works, leaf, spark, puff, dash] =
            [works, build_leaf(), build_spark(), build_puff(), build_dash()].map(|vertices| baker.add_rigid(vertices));
        let ((library, faults), ground) = (baker.finish(), Ground::build(battle));
        let built = Built {
            library,
            ground,
            props,
            units,
            missiles,
            banners,
            pickups,
            rank,
            works,
            leaf,
            spark,
            puff,
            dash,
            ring,
            chevron,
            faults,
            look: look_of(battle),
        };
        Self(Arc::new(built))
    }

    /// A new one, unless this one serves that battle too.
    pub fn successor(&self, battle: &Battle) -> Option<Self> {
        (self.look != look_of(battle)).then(|| Self::build(battle))
    }

    /// Builds another if the world's battle needs one.
    pub fn keep_up(world: &mut World) {
        if let Some(stage) = world.resource::<Self>().successor(world.resource()) {
            stage.set(world);
        }
    }

    /// What is wrong with its models, if that is more than was wrong with the other's.
    pub fn faults_beyond(&self, other: &Self) -> Option<Findings> {
        let count = |stage: &Self| stage.faults.as_ref().map_or(0, |faults| faults.0.errors());
        self.faults.as_ref().filter(|_| count(self) > count(other)).map(|faults| faults.0.clone())
    }

    /// Makes it the one that is drawn, and the one whose strides the soldiers keep.
    pub fn set(self, world: &mut World) {
        let strides = |cast: &Cast| self.library[cast.soldier].strides.map(|stride| stride.metres);
        world.insert_resource(Strides(self.units.iter().map(strides).collect()));
        world.insert_resource(Gallery::default());
        world.insert_resource(self);
    }

    /// Why some models have stand-ins, if any do.
    pub fn complaint(&self) -> Option<String> {
        let faults: Vec<_> = self.faults.as_ref()?.0.briefly().collect();
        Some(format!(
            "A magenta pawn stands in for each of these models. `flagfall check` says more.\n{}",
            faults.join("\n")
        ))
    }

    pub(super) fn banner_of(&self, flag: &FlagView) -> MeshId {
        self.units[flag.unit.index()].banner.unwrap_or(self.banners[flag.army.index()])
    }
}

fn look_of(battle: &Battle) -> u64 {
    let armies: Vec<_> = battle.scenario().armies.iter().map(|army| (&army.banner, army.colour)).collect();
    let pickups: Vec<_> = battle.scenario().pickups.iter().map(|pickup| &pickup.model).collect();
    xxh3_64_with_seed(format!("{:?}", (battle.battlefield(), armies, pickups)).as_bytes(), battle.catalog.look())
}
