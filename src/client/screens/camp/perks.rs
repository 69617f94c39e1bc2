//! A Flag's perks, the choice that a new level offers it, and its deeds.

use bevy::prelude::*;

use super::{CampView, Previews, press, state};
use crate::{
    campaign::{CampChange, Company},
    client::{
        describe::describe_perk,
        widgets::{ACCENT, Caption, DIM, FAINT, GOOD, INK, Look, caption, column, frame, text},
    },
};

/// While a choice takes up room.
const FEWER_DEEDS: usize = 3;

pub(super) fn list(parent: &mut ChildSpawnerCommands, view: CampView, company: &Company) {
    let (catalog, flag) = (view.setting.catalog, view.camp.flag);
    let on_offer = company.perks_on_offer(catalog);
    if !on_offer.is_empty() {
        parent.spawn(text("It has a new level. Choose a perk:", 16.0, GOOD));
    }
    for &perk in &on_offer {
        let change = CampChange::TakePerk { flag, perk };
        let look = Look::Plain.only_if(view.refusal(&change).is_none());
        let take = press(move |world| state::make(world, &CampChange::TakePerk { flag, perk }));
        let node = Node { padding: UiRect::axes(px(9), px(4)), align_items: AlignItems::Start, ..column(0.0) };
        let perk = &catalog.perks[perk];
        let words =
            children![(Caption, caption(perk.name.clone(), 16.0, INK)), text(perk.description.clone(), 13.0, FAINT)];
        parent.spawn((frame(node, look, take), Previews(change), describe_perk(catalog, perk), words));
    }

    let known = company.sheet(catalog).map(|sheet| sheet.kit.perks).unwrap_or_default();
    if on_offer.is_empty() || !known.is_empty() {
        parent.spawn(text("Perks", 16.0, ACCENT));
    }
    if on_offer.is_empty() && known.is_empty() {
        parent.spawn(text("None yet. Each new level offers a choice of three.", 14.0, DIM));
    }
    for perk in known.into_iter().map(|id| &catalog.perks[id]) {
        let words =
            if on_offer.is_empty() { format!("{}: {}", perk.name, perk.description) } else { perk.name.clone() };
        parent.spawn((text(words, 13.0, INK), describe_perk(catalog, perk)));
    }

    parent.spawn(text("Deeds", 16.0, ACCENT));
    if company.deeds.is_empty() {
        parent.spawn(text("It has yet to make its name.", 14.0, DIM));
    }
    let shown = if on_offer.is_empty() { usize::MAX } else { FEWER_DEEDS };
    let deeds: Vec<_> = company.deeds.iter().rev().take(shown).map(|deed| format!("{deed}.")).collect();
    parent.spawn(text(deeds.join("\n"), 13.0, FAINT));
}
