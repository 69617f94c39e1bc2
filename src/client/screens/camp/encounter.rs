//! An encounter, and all that each answer to it would do.

use bevy::prelude::*;

use super::{CampView, Previews, press, report::colour_of, state};
use crate::{
    campaign::CampChange,
    client::{
        describe::describe_item,
        widgets::{ACCENT, BAD, FAINT, INK, Look, Tooltip, column, small_button, text},
    },
};

pub(super) fn fill_panel(panel: &mut ChildSpawnerCommands, view: CampView) {
    let Some((encounter, story)) = view.warband.encounter_in_hand(view.setting) else { return };
    let words = children![text(encounter.name.clone(), 20.0, ACCENT), text(story, 15.0, INK)];
    panel.spawn((Node { width: px(290), flex_shrink: 0.0, ..column(4.0) }, words));
    for (index, choice) in encounter.choices.iter().enumerate() {
        let change = CampChange::Answer { choice: index };
        let refusal = view.refusal(&change);
        let (effects, items) = view.warband.effects_of(index, view.setting);
        let node = Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), padding: px(6).top(), ..column(3.0) };
        panel.spawn(node).with_children(|lines| {
            let tip = items.first().map(|item| describe_item(view.setting.catalog, *item));
            let answer = press(move |world| state::make(world, &CampChange::Answer { choice: index }));
            let button = small_button(&choice.name, Look::Plain.only_if(refusal.is_none()), answer);
            let usual = Tooltip::new(&choice.name, "It can be undone until you march.");
            lines.spawn((button, Previews(change), tip.clone().unwrap_or(usual)));
            if effects.is_empty() {
                lines.spawn(text("Nothing comes of it", 14.0, FAINT));
            }
            for (mood, words) in effects {
                let mut line = lines.spawn(text(words, 14.0, colour_of(mood)));
                tip.iter().for_each(|tip| _ = line.insert(tip.clone()));
            }
            refusal.into_iter().for_each(|refusal| _ = lines.spawn(text(refusal + ".", 12.0, BAD)));
        });
    }
}
