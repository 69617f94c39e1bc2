//! Where a Flag is given gear from the baggage.

use bevy::prelude::*;

use super::CampView;
use crate::{
    campaign::{CampChange, Company},
    client::{
        describe::{describe_item, effects},
        widgets::{ACCENT, BAD, DIM, FAINT, GOOD, INK, Tooltip, caption, cell, column, row, spread, text},
    },
    defs::{Catalog, Slot},
};

const ON_A_PAGE: usize = 6;
const LETTERS_IN_A_NOTE: usize = 90;

fn tip_of(catalog: &Catalog, id: &str) -> Tooltip {
    catalog
        .items
        .find(id)
        .map_or(Tooltip::new(id, "The data has no such item. It is kept."), |id| describe_item(catalog, id))
}

/// As many of an item's effects as fit whole on one line.
fn in_brief(tip: &Tooltip) -> String {
    let mut effects = tip.body.lines().skip(1);
    let mut note = effects.next().unwrap_or_default().to_owned();
    for effect in effects {
        if note.chars().count() + effect.chars().count() > LETTERS_IN_A_NOTE {
            return note + "; …";
        }
        note = format!("{note}; {effect}");
    }
    note
}

pub(super) fn tab(middle: &mut ChildSpawnerCommands, view: CampView, company: &Company) {
    middle.spawn(column(2.0)).with_children(|slots| borne(slots, view, company));
    let (baggage, mut shown): (Vec<_>, _) = (view.warband.baggage.iter().enumerate().collect(), &[][..]);
    middle.spawn(Node { margin: px(4).top(), ..spread(8.0) }).with_children(|line| {
        line.spawn(caption("Baggage", 16.0, ACCENT));
        shown = view.page_of(&baggage, ON_A_PAGE, line);
    });
    if baggage.is_empty() {
        middle.spawn(text("It is empty. Gear is looted from the enemy, and given for victories.", 14.0, FAINT));
    }
    for &(item, id) in shown {
        let (equip, tip) = (CampChange::Equip { flag: view.camp.flag, item }, tip_of(view.setting.catalog, id));
        let note = match view.refusal(&equip) {
            Some(refusal) => (refusal, BAD),
            None => (in_brief(&tip), FAINT),
        };
        let name = (cell(view.setting.item_name(id).to_owned(), 300.0, 15.0, INK), tip);
        let actions = children![view.action("Equip", equip, ""), view.action("Sell", CampChange::Sell { item }, "")];
        let line = (spread(8.0), children![name, (row(6.0), actions)]);
        middle.spawn((column(0.0), children![line, cell(note.0, 520.0, 12.0, note.1)]));
    }
}

fn borne(slots: &mut ChildSpawnerCommands, view: CampView, company: &Company) {
    let (catalog, flag) = (view.setting.catalog, view.camp.flag);
    let in_use = company.sheet(catalog).map(|sheet| sheet.kit.items).unwrap_or_default();
    let slot_of =
        |id: &str| catalog.items.find(id).ok().filter(|id| in_use.contains(id)).map(|id| catalog.items[id].slot);
    for slot in Slot::ALL.map(Some).into_iter().chain([None]) {
        let (heading, line) = (slot.map_or("Not usable", Slot::name), || Node { height: px(25), ..row(8.0) });
        let held: Vec<_> = company.gear.iter().enumerate().filter(|(_, id)| slot_of(id) == slot).collect();
        if held.is_empty() && slot.is_some() {
            slots.spawn((
                line(),
                children![cell(heading, 90.0, 14.0, FAINT), caption("Nothing but its own", 14.0, DIM)],
            ));
        }
        for (item, id) in held {
            let name = cell(view.setting.item_name(id).to_owned(), 200.0, 15.0, if slot.is_some() { INK } else { BAD });
            let remove = view.action("Take off", CampChange::Unequip { flag, item }, "It goes in the baggage.");
            slots.spawn((line(), children![cell(heading, 90.0, 14.0, FAINT), (name, tip_of(catalog, id)), remove]));
        }
    }
    for (_, set) in catalog.sets.iter().filter(|(_, set)| set.pieces_in(&in_use) > 0) {
        let (pieces, bonus) = (set.pieces_in(&in_use), set.modifiers.words().collect::<Vec<_>>().join(", "));
        let words = format!("{}, {} of {} pieces: {bonus}", set.name, pieces.min(set.pieces), set.pieces);
        let names: Vec<_> = set.items.iter().map(|id| &*catalog.items[*id].name).collect();
        let tip =
            Tooltip::new(&set.name, effects(&format!("Any {} of {}", set.pieces, names.join(", ")), &set.modifiers));
        slots.spawn((cell(words, 520.0, 13.0, if pieces >= set.pieces { GOOD } else { DIM }), tip));
    }
}
