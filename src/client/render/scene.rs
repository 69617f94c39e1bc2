//! All that is built once for a battle and then only drawn.

use std::sync::Arc;

use bevy::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    decals::build_dash,
    dust::build_puff,
    landscape::{
        Country, GroundMesh, Scenery, army_starts, build_bridges, build_gate_leaf, build_walls, place_scenery,
    },
    models::{Baker, MeshId, MeshLibrary},
    portraits::PortraitCache,
    soldiers::build_speck,
    sparks::build_spark,
};
use crate::{
    battle::{Battle, FlagView},
    crowd::Strides,
    defs::Unit,
    files::{DataError, Diagnostics},
};

#[derive(Resource, Clone, Deref)]
pub(in crate::client) struct BattleScene(Arc<BattleMeshData>);

pub(in crate::client) struct BattleMeshData {
    pub(super) library: MeshLibrary,
    pub(super) ground: GroundMesh,
    pub(super) scenery: Scenery,
    /// By unit.
    pub(super) units: Vec<UnitMeshes>,
    /// By missile.
    pub(super) missiles: Vec<MeshId>,
    /// By terrain, for those that an ability leaves.
    pub(super) patch_scatter: Vec<Vec<MeshId>>,
    /// By army.
    pub(super) banners: Vec<MeshId>,
    /// By pickup.
    pub(super) pickups: Vec<MeshId>,
    /// A chevron on the usual banner, and that banner's height.
    pub(super) rank: (MeshId, f32),
    /// Bridges and walls.
    pub(super) structures: MeshId,
    pub(super) gate_leaf: MeshId,
    pub(super) spark: MeshId,
    pub(super) puff: MeshId,
    pub(super) speck: MeshId,
    pub(super) dash: MeshId,
    pub(super) ring: MeshId,
    pub(super) chevron: MeshId,
    pub(super) dropped_shield: MeshId,
    pub(super) fallen_banner: MeshId,
    /// What is wrong with the models that have stand-ins.
    faults: Option<DataError>,
    /// Of the data that it was built from.
    appearance: u64,
}

/// The meshes of one unit.
pub(super) struct UnitMeshes {
    pub soldier: MeshId,
    pub carrier: MeshId,
    banner: Option<MeshId>,
}

impl BattleScene {
    pub fn build(battle: &Battle) -> Self {
        let catalog = &*battle.catalog;
        let mut baker = Baker::new(catalog);
        let units = catalog.units.all().map(|unit: &Unit| {
            let usual = if unit.has_a_man_to_spare() { catalog.model(&unit.model).carrier.as_ref() } else { None };
            UnitMeshes {
                soldier: baker.bake(&unit.model),
                carrier: baker.bake(unit.carrier.as_ref().or(usual).unwrap_or(&unit.model)),
                banner: unit.banner.as_ref().map(|banner| baker.bake(banner)),
            }
        });
        let units = units.collect();
        let missiles = catalog.missiles.all().map(|missile| baker.bake(&missile.model)).collect();
        let mut patch_scatter = vec![Vec::new(); catalog.terrain.all().count()];
        for patch in catalog.abilities.all().filter_map(|ability| ability.leaves.as_ref()) {
            patch_scatter[patch.terrain.index()] =
                catalog.terrain[patch.terrain].scatter.iter().map(|scatter| baker.bake(&scatter.model)).collect();
        }
        let usual = baker.shipped("banner");
        let banners =
            battle.armies().map(|army| battle.army(army).banner.as_ref().map_or(usual, |own| baker.bake(own)));
        let banners = banners.collect();
        let pickups = battle.scenario().pickups.iter().map(|pickup| baker.bake(&pickup.model)).collect();
        let rank = (baker.shipped("rank"), baker.library[usual].height);
        let country = Country::new(battle.battlefield(), catalog);
        let mut ground = GroundMesh::build(battle, &country);
        let scenery = place_scenery(battle, &country, &mut baker, &mut ground);
        let [ring, chevron, dropped_shield, fallen_banner] =
            ["ring", "chevron", "dropped_shield", "fallen_banner"].map(|id| baker.shipped(id));
        let structures = [build_bridges(battle), build_walls(battle)].concat();
        let [structures, gate_leaf, spark, puff, speck, dash] =
            [structures, build_gate_leaf(), build_spark(), build_puff(), build_speck(), build_dash()]
                .map(|vertices| baker.add_rigid(vertices));
        let (library, faults) = baker.finish();
        let built = BattleMeshData {
            library,
            ground,
            scenery,
            units,
            missiles,
            patch_scatter,
            banners,
            pickups,
            rank,
            structures,
            gate_leaf,
            spark,
            puff,
            speck,
            dash,
            ring,
            chevron,
            dropped_shield,
            fallen_banner,
            faults,
            appearance: appearance_hash(battle),
        };
        Self(Arc::new(built))
    }

    /// A new one, unless this one serves that battle too.
    pub fn successor(&self, battle: &Battle) -> Option<Self> {
        (self.appearance != appearance_hash(battle)).then(|| Self::build(battle))
    }

    /// Builds another if the world's battle needs one.
    pub fn keep_up(world: &mut World) {
        if let Some(scene) = world.resource::<Self>().successor(world.resource()) {
            scene.set(world);
        }
    }

    /// What is wrong with its models, if that is more than was wrong with the other's.
    pub fn faults_beyond(&self, other: &Self) -> Option<Diagnostics> {
        let count = |scene: &Self| scene.faults.as_ref().map_or(0, |faults| faults.0.errors());
        if count(self) > count(other) { self.faults.as_ref().map(|faults| faults.0.clone()) } else { None }
    }

    /// Makes it the one that is drawn, and the one whose strides the soldiers keep.
    pub fn set(self, world: &mut World) {
        let strides = |meshes: &UnitMeshes| self.library[meshes.soldier].strides.map(|stride| stride.metres);
        world.insert_resource(Strides(self.units.iter().map(strides).collect()));
        world.insert_resource(PortraitCache::default());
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

fn appearance_hash(battle: &Battle) -> u64 {
    let armies: Vec<_> = battle.scenario().armies.iter().map(|army| &army.banner).collect();
    let pickups: Vec<_> = battle.scenario().pickups.iter().map(|pickup| &pickup.model).collect();
    xxh3_64_with_seed(
        format!("{:?}", (battle.battlefield(), armies, army_starts(battle), pickups)).as_bytes(),
        battle.catalog.look(),
    )
}
