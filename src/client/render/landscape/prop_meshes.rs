//! The meshes of the scenery, made ready for the season.

use bevy::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::seasons::greenness;
use crate::{
    client::render::models::{Baker, MeshId},
    defs::{Battlefield, Catalog, ModelRef, Season},
};

/// The country round every field has some of these, and the editor offers the rest.
const USUAL: [&str; 11] =
    ["house", "hall", "temple", "rock", "pine", "oak", "hedge", "hut", "keep", "stores", "standing_stone"];

#[derive(Clone, Copy)]
pub(super) struct PropMesh {
    pub id: MeshId,
    /// It takes an army's colour. If not, its green takes the instance's.
    pub is_armys: bool,
    /// How far it reaches from its axis, along x and z.
    pub half_size: Vec2,
}

/// Every terrain's too, so that one can be painted on with no more baking.
pub(in crate::client::render) struct PropMeshes(Vec<(u64, PropMesh)>);

fn key_of(model: &ModelRef) -> u64 {
    match model {
        ModelRef::Listed(id) => id.index() as u64,
        ModelRef::Own(model) => xxh3_64(format!("{model:?}").as_bytes()),
    }
}

fn models_of(battlefield: &Battlefield) -> impl Iterator<Item = &ModelRef> {
    let buildings = battlefield.buildings.iter().map(|building| &building.model);
    battlefield.rocks.iter().flat_map(|rock| &rock.model).chain(buildings)
}

impl PropMeshes {
    pub fn bake<'a>(battlefield: &'a Battlefield, catalog: &'a Catalog, baker: &mut Baker<'a>) -> Self {
        let mut baked: Vec<_> = USUAL.map(|id| (key_of(&catalog.models.shipped(id)), baker.shipped(id))).into();
        let of_terrain = catalog
            .terrain
            .all()
            .flat_map(|terrain| terrain.scatter.iter().map(|scatter| &scatter.model).chain(&terrain.landmark));
        for model in of_terrain.chain(models_of(battlefield)) {
            let key = key_of(model);
            if baked.iter().all(|(other, _)| *other != key) {
                baked.push((key, baker.bake(model)));
            }
        }
        Self(baked.into_iter().map(|(key, id)| (key, dress(id, battlefield.season, baker))).collect())
    }

    pub(super) fn find(&self, model: &ModelRef) -> Option<PropMesh> {
        let key = key_of(model);
        self.0.iter().find(|(other, _)| *other == key).map(|(_, mesh)| *mesh)
    }

    pub fn has_all_of(&self, battlefield: &Battlefield) -> bool {
        models_of(battlefield).all(|model| self.find(model).is_some())
    }
}

fn dress(id: MeshId, season: Season, baker: &mut Baker) -> PropMesh {
    let vertices = baker.library.vertices_of(id);
    let is_armys = vertices.iter().any(|vertex| vertex.paint().w > 0.0);
    let half_size = vertices.iter().fold(Vec2::splat(0.01), |half, vertex| half.max(vertex.position().xz().abs()));
    for vertex in vertices {
        let paint = vertex.paint();
        if season == Season::Winter && paint.w == 0.0 && vertex.normal().y > 0.55 {
            vertex.repaint(paint.xyz().lerp(Vec3::new(0.72, 0.76, 0.82), 0.85).extend(0.0));
        } else if !is_armys {
            vertex.repaint(paint.with_w(greenness(paint.xyz())));
        }
    }
    PropMesh { id, is_armys, half_size }
}
