//! Before and after, against the next foe: of the change that the cursor is on, or else of the last one.

use bevy::{picking::hover::Hovered, prelude::*};

use super::Camp;
use crate::{
    campaign::{CampChange, CampaignData, Offer, Warband},
    client::{
        job::Job,
        state::{GameData, Screen},
        widgets::{ACCENT, Tooltip, bound_caption},
    },
};

/// Duels cannot tell apart two Flags whose figures differ by less than this share.
const NOISE: f64 = 0.03;

/// On a button that makes this change.
#[derive(Component)]
pub(super) struct Previews(pub CampChange);

#[derive(Resource, Default)]
struct CampPreview {
    /// What it is of: the warband's revision, the chosen field, and any change that the cursor is on.
    subject: Option<(u64, Option<usize>, Option<CampChange>)>,
    words: String,
    duels: Option<Job<String>>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CampPreview>().add_systems(Update, update.run_if(in_state(Screen::Camp)));
    app.add_systems(OnExit(Screen::Camp), |mut preview: ResMut<CampPreview>| *preview = default());
}

/// It has room for about 90 letters.
pub(super) fn line() -> impl Bundle {
    let about = "Point at a change to see it before you make it. A Flag's figure is from duels at equal cost against the \
                 commonest troops on the chosen field.";
    let words = bound_caption(15.0, |world| (world.resource::<CampPreview>().words.clone(), ACCENT));
    (words, Tooltip::new("Before and after", about))
}

fn update(
    camp: Res<Camp>,
    data: Res<GameData>,
    buttons: Query<(&Previews, &Hovered)>,
    mut preview: ResMut<CampPreview>,
) {
    if let Some(words) = preview.duels.as_mut().and_then(Job::result).cloned() {
        preview.words = words.unwrap_or_default();
        preview.duels = None;
    }
    let Some((warband, setting)) = camp.warband().ok().zip(camp.setting(&data.catalog).ok()) else { return };
    let hovered = buttons.iter().find(|(_, hovered)| hovered.get()).map(|(button, _)| button.0.clone());
    let subject = Some((warband.revision, camp.lane, hovered.clone()));
    if preview.subject == subject {
        return;
    }
    *preview = CampPreview { subject, ..default() };
    let coming = hovered.and_then(|change| Some((warband, warband.after(&change, setting).ok()?.0, change)));
    let last = || camp.history.last().map(|(before, change)| (before, warband.clone(), change.clone()));
    let Some((before, after, change)) = coming.or_else(last).filter(|(before, after, _)| before.seed == after.seed)
    else {
        return;
    };
    let offer = camp.next_battle(&after, setting);
    let Some(flag) = change.improves() else {
        return preview.words = of_the_army(before, &after, &offer, setting);
    };
    let name = after.companies.get(flag).map_or("It", |company| &company.name);
    let heading = format!("{name}: fells");
    preview.words = format!("{heading}…");
    let (catalog, campaign, before) = (data.catalog.clone(), camp.campaign_id().to_owned(), before.clone());
    preview.duels = Some(Job::start(1, move |progress| {
        let setting = CampaignData::new(&catalog, catalog.campaigns.named(&campaign)?);
        let before = before.exchange(flag, &offer, setting, progress)?;
        let after = after.exchange(flag, &offer, setting, progress)?;
        Ok(match (after - before).abs() < NOISE * before {
            true => format!("{heading} about {before:.0} for each 100 it loses, before and after"),
            false => format!("{heading} {before:.0} before and {after:.0} after, for each 100 it loses"),
        })
    }));
}

/// It is empty if the change leaves the odds alone.
fn of_the_army(before: &Warband, after: &Warband, offer: &Offer, setting: CampaignData) -> String {
    let [had, has] = [before, after].map(|warband| points_in_words(warband, setting));
    if had == has {
        return String::new();
    }
    let theirs = offer.points(setting.catalog);
    format!("Your points: {had} before, {has} after, against {theirs:.0}")
}

/// Levies have no levels, so a sum would make the warband look stronger than it is.
pub(super) fn points_in_words(warband: &Warband, setting: CampaignData) -> String {
    let (all, levies) = (warband.points(setting), warband.points_of_levies(setting));
    if levies > 0.0 { format!("{:.0} + {levies:.0} raw levies", all - levies) } else { format!("{all:.0}") }
}
