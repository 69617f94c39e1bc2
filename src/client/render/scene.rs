//! All that is built once for a battle and then only drawn.

use std::sync::Arc;

use bevy::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    decals::build_dash,
    dust::build_puff,
    frame::Frame,
    landscape::{
        GroundMesh, PropMeshes, Repairs, Scenery, army_starts, build_bridges, build_cubes, build_gate_leaf, build_land,
        build_walls, changed_areas, repaint_land,
    },
    models::{Baker, MeshId, MeshLibrary, Vertex},
    portraits::PortraitCache,
    soldiers::build_speck,
    sparks::build_spark,
};
use crate::{
    battle::{Battle, FlagView},
    crowd::Strides,
    defs::{Battlefield, Unit},
    field::StretchId,
    files::{DataError, Diagnostics},
};

#[derive(Resource, Deref)]
pub(in crate::client) struct BattleScene {
    #[deref]
    pub(super) meshes: Arc<BattleMeshData>,
    pub(super) ground: GroundMesh,
    pub(super) scenery: Scenery,
    /// Of the data that it was built from: all of it, and that part which cannot be repainted.
    appearance: u64,
    setting: u64,
    /// Those that its walls are built with.
    breaches: Vec<StretchId>,
}

pub(in crate::client) struct BattleMeshData {
    pub(super) library: MeshLibrary,
    props: PropMeshes,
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
    /// Bridges and walls. It is the last in the library, so that it can be made again.
    pub(super) structures: MeshId,
    pub(super) gate_leaf: MeshId,
    pub(super) stone: MeshId,
    pub(super) timber: MeshId,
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
        let props = PropMeshes::bake(battle.battlefield(), catalog, &mut baker);
        let [ring, chevron, dropped_shield, fallen_banner] =
            ["ring", "chevron", "dropped_shield", "fallen_banner"].map(|id| baker.shipped(id));
        let [stone, timber] = build_cubes().map(|vertices| baker.add_rigid(vertices));
        let [gate_leaf, spark, puff, speck, dash, structures] =
            [build_gate_leaf(), build_spark(), build_puff(), build_speck(), build_dash(), build_structures(battle)]
                .map(|vertices| baker.add_rigid(vertices));
        let (library, faults) = baker.finish();
        let (ground, scenery) = build_land(battle, &props, &library);
        let built = BattleMeshData {
            library,
            props,
            units,
            missiles,
            patch_scatter,
            banners,
            pickups,
            rank,
            structures,
            gate_leaf,
            stone,
            timber,
            spark,
            puff,
            speck,
            dash,
            ring,
            chevron,
            dropped_shield,
            fallen_banner,
            faults,
        };
        Self {
            meshes: Arc::new(built),
            ground,
            scenery,
            appearance: appearance_hash(battle),
            setting: setting_hash(battle),
            breaches: battle.field.breaches.clone(),
        }
    }

    /// Whether [`Self::repaint`] can make it serve this battle.
    pub fn can_become(&self, battle: &Battle) -> bool {
        self.setting == setting_hash(battle) && self.props.has_all_of(battle.battlefield())
    }

    /// It has been repainted so far that a new one would be shaded otherwise.
    pub fn is_outgrown(&self) -> bool {
        self.ground.relief.is_outgrown()
    }

    /// Makes the world's scene serve a battle whose field was `old`, and whose ground has `moved` there. Only what has
    /// changed is made again.
    pub fn repaint(world: &mut World, battle: &Battle, old: &Battlefield, moved: Option<Rect>) {
        let areas = changed_areas(old, battle, moved);
        world.resource_scope(|world, mut scene: Mut<Self>| {
            // A changed scene is sent to the GPU whole.
            let Self { meshes, ground, scenery, appearance, .. } = scene.bypass_change_detection();
            *appearance = appearance_hash(battle);
            if !areas.is_empty() {
                repaint_land(
                    battle,
                    &areas,
                    (ground, scenery),
                    (&meshes.props, &meshes.library),
                    &mut world.get_resource_or_init(),
                );
            }
        });
    }

    /// Builds the world's bridges and walls again, as this battle has them.
    pub fn rebuild_structures(world: &mut World, battle: &Battle) {
        world.resource_mut::<Frame>().meshes = None;
        let mut scene = world.resource_mut::<Self>();
        scene.bypass_change_detection().breaches.clone_from(&battle.field.breaches);
        let meshes = Arc::get_mut(&mut scene.bypass_change_detection().meshes).expect("only the frame shares them");
        meshes.library =
            Baker::replacing_last(std::mem::take(&mut meshes.library), &battle.catalog, build_structures(battle));
        world.resource_mut::<Repairs>().has_new_models = true;
    }

    pub(super) fn follow_breaches(world: &mut World) {
        if world.resource::<Self>().breaches != world.resource::<Battle>().field.breaches {
            Self::rebuild_structures(world, &world.resource::<Battle>().clone());
        }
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

fn build_structures(battle: &Battle) -> Vec<Vertex> {
    [build_bridges(battle), build_walls(battle)].concat()
}

fn appearance_hash(battle: &Battle) -> u64 {
    xxh3_64_with_seed(format!("{:?}", (battle.battlefield(), army_starts(battle))).as_bytes(), setting_hash(battle))
}

fn setting_hash(battle: &Battle) -> u64 {
    let Battlefield { name, size, ground, season, hour, farmland, .. } = battle.battlefield();
    let armies: Vec<_> = battle.scenario().armies.iter().map(|army| &army.banner).collect();
    let pickups: Vec<_> = battle.scenario().pickups.iter().map(|pickup| &pickup.model).collect();
    xxh3_64_with_seed(
        format!("{:?}", (name, size, ground, season, hour, farmland, armies, pickups)).as_bytes(),
        battle.catalog.look(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::defs::{Catalog, DataFiles};

    fn battle_with(patch: &str) -> Battle {
        let mut files = DataFiles::shipped();
        files.lay_texts([("assets/battlefields/crossing.ron", format!(r#"(extends: "crossing", {patch})"#))]);
        Battle::new(Arc::new(Catalog::load(&files).unwrap()), "crossing", 0).unwrap()
    }

    #[test]
    fn a_repainted_scene_is_as_a_new_one_and_little_of_it_was_touched() {
        let old = battle_with("");
        let new = battle_with(
            r#"add_hills: [(at: (-30, -80), radius: 25, height: 2)], add_rocks: [(at: (60, 60), radius: 4, model: "hut")],
            add_zones: [(terrain: "forest", shape: Circle(at: (-100, 0), radius: 20)), (terrain: "ford", shape: Circle(at: (100, 0), radius: 9))]"#,
        );
        let mut world = World::new();
        BattleScene::build(&old).set(&mut world);
        let (sketch, moved) =
            old.field.sketch(new.battlefield(), Some(Rect::from_center_size(Vec2::ZERO, new.field_size())));
        let sketched = new.on_ground(Arc::new(new.battlefield().clone()), Arc::new(sketch));
        let fresh = BattleScene::build(&new);
        let differences = |scene: &BattleScene| {
            let texels = scene.ground.picture.texels.iter().zip(&fresh.ground.picture.texels);
            texels.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 3)).count()
        };
        let before = differences(world.resource());
        assert!(world.resource::<BattleScene>().can_become(&sketched));
        BattleScene::repaint(&mut world, &sketched, old.battlefield(), moved);

        let scene = world.resource::<BattleScene>();
        assert!(differences(scene) * 50 < before, "{} of {before} texels still differ", differences(scene));
        assert!(scene.ground.indices == fresh.ground.indices);
        let hilltop = |scene: &BattleScene| scene.ground.relief.height_at(Vec2::new(-30.0, -80.0));
        assert_eq!(hilltop(scene), hilltop(&fresh));
        let touched: u32 =
            world.resource::<Repairs>().parts.iter().map(|(_, part)| part.size().element_product()).sum();
        assert!(touched * 5 < scene.ground.picture.size.element_product(), "{touched}");
    }
}
