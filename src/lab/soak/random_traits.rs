//! Units and ground with mechanics combined by lot, as no designer has yet combined them.

use bevy::reflect::Typed;

use crate::{
    battle::Rng,
    defs::{Catalog, DataFiles, Terrain, Trigger, Unit},
    files::{Literal, Patch},
};

const UNITS: u32 = 12;

pub(super) fn lay(files: &mut DataFiles, catalog: &Catalog, dice: &mut Rng) {
    let triggers = Trigger::type_info().as_enum().map_or(&[][..], |info| info.variant_names());
    for number in 0..UNITS {
        let mut draw_unit = || catalog.units.text_id(catalog.units.draw(dice).unwrap_or_default());
        let mut unit = Patch::extending(draw_unit());
        let officers = [draw_unit(), draw_unit()].into_iter().take(dice.die(4).saturating_sub(2) as usize);
        unit = unit.with("officers", Literal::List(officers.map(Literal::from).collect()));
        unit = unit.with("flies", Literal::Bool(dice.share() < 0.25));
        let reactions = (0..dice.die(3)).filter_map(|_| {
            let ability = catalog.abilities.text_id(catalog.abilities.draw(dice)?);
            Some(Literal::Struct(None, vec![("on", Literal::Name(dice.pick(triggers)?)), ("ability", ability.into())]))
        });
        files.lay_patch::<Unit>(
            &format!("(soak {number})"),
            unit.with("add_reactions", Literal::List(reactions.collect())),
        );
    }
    let marsh = Patch::extending("marsh");
    match dice.die(3) {
        1 => files.lay_patch::<Terrain>("marsh", marsh.with("damage", 4.0 * dice.share())),
        2 => files.lay_patch::<Terrain>(
            "marsh",
            marsh.with("passable", Literal::Bool(false)).with("passable_for", "Infantry"),
        ),
        _ => {}
    }
}
