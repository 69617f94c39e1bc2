//! All that is built once for a battle and then only drawn.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    chalk::build_dash,
    decks::build_decks,
    dust::build_puff,
    ground::Ground,
    models::{Baker, Library, MeshId},
    scenery::{Prop, place_scenery},
    sparks::build_spark,
    walls::{build_leaf, build_walls},
};
use crate::{
    battle::{Battle, FlagView},
    crowd::Strides,
    data::{DataError, Unit},
};

/// A smaller Flag has no man to spare, so its carrier is like the rest unless its unit says otherwise.
const FEWEST_WITH_A_CARRIER: u32 = 8;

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
        let units = catalog.units.iter().map(|(_, unit): (_, &Unit)| {
            let usual = catalog.model(&unit.model).carrier.as_ref().filter(|_| unit.soldiers >= FEWEST_WITH_A_CARRIER);
            Cast {
                soldier: baker.bake(&unit.model),
                carrier: baker.bake(unit.carrier.as_ref().or(usual).unwrap_or(&unit.model)),
                banner: unit.banner.as_ref().map(|banner| baker.bake(banner)),
            }
        });
        let units = units.collect();
        let missiles = catalog.missiles.iter().map(|(_, missile)| baker.bake(&missile.model)).collect();
        let usual = baker.shipped("banner");
        let banners =
            battle.armies().map(|army| battle.army(army).banner.as_ref().map_or(usual, |own| baker.bake(own)));
        let banners = banners.collect();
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
            works,
            leaf,
            spark,
            puff,
            dash,
            ring,
            chevron,
            faults,
        };
        Self(Arc::new(built))
    }

    /// Makes it the one that is drawn, and the one whose strides the soldiers keep.
    pub fn set(self, world: &mut World) {
        let strides = |cast: &Cast| self.library[cast.soldier].strides.map(|stride| stride.metres);
        world.insert_resource(Strides(self.units.iter().map(strides).collect()));
        world.insert_resource(self);
    }

    /// Why some models have stand-ins, if any do.
    pub fn complaint(&self) -> Option<String> {
        let faults: Vec<_> = self.faults.as_ref()?.briefly().collect();
        Some(format!(
            "A magenta pawn stands in for each of these models. `flagfall check` says more.\n{}",
            faults.join("\n")
        ))
    }

    pub(super) fn banner_of(&self, flag: &FlagView) -> MeshId {
        self.units[flag.unit.index()].banner.unwrap_or(self.banners[flag.army.index()])
    }
}
