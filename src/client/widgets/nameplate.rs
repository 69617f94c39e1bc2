//! A name at the head of a card, which ends in an ellipsis if the card is too narrow for it.

use bevy::prelude::*;

use super::rewrite;

/// Goes on the caption inside a `nameplate`, and writes its text.
#[derive(Component, Default)]
pub(in crate::client) struct CardName {
    whole: String,
    /// The card's width when the name was last written out whole.
    fitted_to: Option<f32>,
}

impl CardName {
    pub fn new(whole: String) -> Self {
        Self { whole, fitted_to: None }
    }

    pub fn rename(&mut self, whole: &str) {
        if self.whole != whole {
            *self = Self::new(whole.to_owned());
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, fit_names.before(bevy::ui::UiSystems::Prepare));
}

/// Centres a caption in a column, and lets one that is too long keep its start.
pub(in crate::client) fn nameplate() -> Node {
    let (min_width, align_self) = (percent(100), AlignSelf::Start);
    Node { min_width, align_self, justify_content: JustifyContent::Center, flex_shrink: 0.0, ..default() }
}

/// The widths are those of the last frame's layout, so a name may take a few frames to settle.
fn fit_names(
    mut names: Query<(Entity, &mut CardName, &mut Text, &ComputedNode)>,
    parents: Query<&ChildOf>,
    cards: Query<&ComputedNode>,
) {
    for (entity, mut name, mut text, laid_out) in &mut names {
        let Some(card) = parents.iter_ancestors(entity).nth(1).and_then(|card| cards.get(card).ok()) else { continue };
        let room = card.content_box().width();
        if name.fitted_to != Some(room) {
            name.fitted_to = Some(room);
            rewrite(&mut text, &name.whole);
        } else if room > 0.0 && laid_out.size.x > room + 1.0 {
            let shorter = shortened(&text.0, room / laid_out.size.x);
            rewrite(&mut text, &shorter);
        }
    }
}

/// About `share` as long, and a letter shorter at least.
fn shortened(words: &str, share: f32) -> String {
    let letters = (words.chars().count() as f32 * share) as usize;
    let start: String = words.chars().take(letters.saturating_sub(1)).collect();
    format!("{}…", start.trim_end())
}

#[cfg(test)]
mod tests {
    use super::shortened;

    #[test]
    fn a_name_loses_letters_until_it_is_an_ellipsis() {
        assert_eq!(shortened("1st Shield maidens", 0.9), "1st Shield maid…");
        assert_eq!(shortened("1st Shield maid…", 0.99), "1st Shield mai…");
        assert_eq!(shortened("Ælf åxes", 0.7), "Ælf…");
        assert_eq!(shortened("…", 0.5), "…");
    }
}
