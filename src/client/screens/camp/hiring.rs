//! The tab in which new Flags are hired.

use bevy::prelude::*;

use super::CampView;
use crate::{
    campaign::CampChange,
    client::{
        describe::describe_unit,
        render::Portraits,
        widgets::{FAINT, INK, caption, cell, column, row, spread},
    },
};

const ON_A_PAGE: usize = 24;

pub(super) fn tab(middle: &mut ChildSpawnerCommands, view: CampView, portraits: &mut Portraits) {
    let catalog = view.setting.catalog;
    let hires = view.warband.hires(view.setting);
    let mut shown = &[][..];
    middle.spawn(spread(8.0)).with_children(|line| {
        line.spawn(caption(
            "A new Flag comes at full strength. Recruits for the Flags that you have are cheaper.",
            14.0,
            FAINT,
        ));
        shown = view.page_of(&hires, ON_A_PAGE, line);
    });
    middle.spawn(Node { flex_wrap: FlexWrap::Wrap, row_gap: px(8), ..default() }).with_children(|shelf| {
        for &id in shown {
            let unit = &catalog.units[id];
            let portrait = ImageNode::new(portraits.of(catalog, unit, view.colour()));
            let name = (
                cell(format!("{} {}", view.warband.full_strength(unit, view.setting), unit.name), 220.0, 15.0, INK),
                describe_unit(catalog, unit),
            );
            let hire = view.action("Hire", CampChange::Hire { unit: id }, &unit.description);
            let parts = children![
                (portrait, Node { width: px(62), height: px(50), ..default() }, describe_unit(catalog, unit)),
                (Node { align_items: AlignItems::Start, ..column(2.0) }, children![name, hire]),
            ];
            shelf.spawn((Node { width: percent(33.3), ..row(6.0) }, parts));
        }
    });
}
