//! Rules and their sections.

use bevy::math::ops;

use crate::{
    defs::{Flanking, Regeneration, Rules},
    files::StructReader,
};

pub(crate) fn rules(_: &mut Rules, fields: &StructReader) {
    if let Some(range) = fields.optional("unarmed").and_then(|attack| attack.field("range")) {
        range.error("the unarmed attack is a melee attack, so it has no `range`");
    }
}

pub(crate) fn flanking(flanking: &mut Flanking, fields: &StructReader) {
    if flanking.front_arc + flanking.rear_arc > 360.0 {
        fields.whole.error("`front` and `rear` come to more than 360 degrees");
    }
    let cosine = |arc: f64| ops::cos((arc as f32 / 2.0).to_radians());
    flanking.front = cosine(flanking.front_arc);
    flanking.rear = cosine(flanking.rear_arc);
}

pub(crate) fn regeneration(section: &mut Regeneration, fields: &StructReader) {
    section.depths = [section.sitting, section.resting, section.sleeping];
    if !section.depths.is_sorted_by(|a, b| a.after <= b.after) {
        let cause = "`sitting`, `resting` and `sleeping` must come `after` one another";
        fields.whole.error_with_help(cause, "by default they begin at 0, 10 and 30 s");
    }
}
