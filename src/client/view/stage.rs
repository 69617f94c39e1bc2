//! All that is built once for a battle and then only drawn.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    decks::build_decks,
    ground::Ground,
    models::{Library, MeshId},
    scenery::{Prop, place_scenery},
    sparks::build_spark,
    walls::{build_leaf, build_walls},
};
use crate::{battle::Battle, data::DataError};

#[derive(Resource, Clone, Deref)]
pub(in crate::client) struct Stage(Arc<Built>);

pub(in crate::client) struct Built {
    pub(super) library: Library,
    pub(super) ground: Ground,
    pub(super) props: Vec<Prop>,
    /// Bridges and walls.
    pub(super) works: MeshId,
    pub(super) leaf: MeshId,
    pub(super) spark: MeshId,
    pub(super) banner: MeshId,
    pub(super) ring: MeshId,
    pub(super) chevron: MeshId,
}

impl Stage {
    pub fn build(battle: &Battle) -> Result<Self, DataError> {
        let mut library = Library::bake(&battle.catalog)?;
        // A later layer can replace a shipped file but never remove it.
        let shipped = |file| MeshId::from(battle.catalog.meshes.find(file).unwrap_or_default());
        Ok(Self(Arc::new(Built {
            works: library.add_rigid([build_decks(battle), build_walls(battle)].concat()),
            leaf: library.add_rigid(build_leaf()),
            spark: library.add_rigid(build_spark()),
            banner: shipped("banner.glb"),
            ground: Ground::build(battle),
            props: place_scenery(battle, shipped("rock.glb")),
            ring: shipped("ring.glb"),
            chevron: shipped("chevron.glb"),
            library,
        })))
    }
}
