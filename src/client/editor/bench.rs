//! Times what an edit costs on the largest field, against making all of it again.

use std::{path::Path, sync::Arc, time::Instant};

use bevy::prelude::*;
use serde::Serialize;

use super::{
    document::{Document, EditedFile},
    sculpting::{Brush, Sculpting},
};
use crate::{
    battle::Battle,
    client::render::BattleScene,
    defs::{Catalog, DataFiles},
    field::Field,
};

const FIELD: Vec2 = Vec2::splat(4000.0);
const DABS: u32 = 20;

#[derive(Serialize)]
pub(crate) struct EditTiming {
    /// Baking the field and building its picture.
    pub whole_ms: f64,
    /// One frame of a stroke with a brush of 100 m, and painting a wood of that radius, with the reading of the files.
    pub sculpt_ms: f64,
    pub paint_ms: f64,
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

pub(crate) fn time_edits(files: DataFiles) -> Result<EditTiming, String> {
    let mut document = Document::blank(files, Path::new(""), "(bench)", FIELD);
    let zones = EditedFile::Battlefield.root().field("zones");
    document.push(
        &zones,
        r#"(terrain: "river", shape: Path(width: 20, points: [(0, -2000), (90, 0), (0, 2000)]))"#.into(),
    )?;
    let load = |document: &Document| -> Result<_, String> {
        let catalog = Arc::new(Catalog::examine(&document.files(), None).0);
        let battlefield = catalog.battlefields.share(catalog.battlefields.named("(bench)")?);
        Ok((catalog, battlefield))
    };
    let (catalog, battlefield) = load(&document)?;
    let scenario = catalog.scenarios.share(catalog.scenarios.named("(bench)")?);
    let mut world = World::new();
    let (mut battle, whole_ms) = milliseconds(|| {
        let field = Arc::new(Field::bake(&battlefield, &catalog));
        let battle = Battle::staged(catalog, scenario, (battlefield.clone(), field), 0);
        BattleScene::build(&battle).set(&mut world);
        battle
    });
    let mut show = |battlefield, reshaped| {
        let (field, moved) = battle.field.sketch(&Arc::clone(&battlefield), reshaped);
        let next = battle.on_ground(battlefield, Arc::new(field));
        BattleScene::repaint(&mut world, &next, battle.battlefield(), moved);
        battle = next;
    };
    let (painted, paint_ms) = milliseconds(|| {
        document.push(&zones, r#"(terrain: "forest", shape: Circle(at: (-700, 300), radius: 100))"#.into())?;
        load(&document).inspect(|(_, battlefield)| show(battlefield.clone(), None))
    });
    let mut stroke = Sculpting::begin(Brush::Raise, painted?.1, Vec2::ZERO);
    let ((), stroke_ms) = milliseconds(|| {
        for step in 0..DABS {
            stroke.dab(Vec2::new(-1000.0 + 30.0 * step as f32, 300.0), 100.0, 0.5);
            show(Arc::new(stroke.battlefield()), stroke.unshown.take());
        }
    });
    Ok(EditTiming { whole_ms, sculpt_ms: stroke_ms / f64::from(DABS), paint_ms })
}
