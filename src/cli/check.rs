//! `flagfall check`.

use super::{DataArgs, Failure, output::print};
use crate::data::Catalog;

pub(super) fn run(data: &DataArgs) -> Result<(), Failure> {
    let catalog = Catalog::load(&data.files())?;
    #[cfg(feature = "client")]
    crate::client::check_models(&catalog)?;
    #[cfg(not(feature = "client"))]
    crate::data::DataError::of(catalog.all_models().filter_map(|model| catalog.meshes.locate(&model.file).err()))?;
    let counts = [
        (catalog.units.len(), "units"),
        (catalog.terrain.len(), "terrains"),
        (catalog.battlefields.len(), "battlefields"),
        (catalog.rules.len(), "rules files"),
        (catalog.scenarios.len(), "scenarios"),
        (catalog.abilities.len(), "abilities"),
        (catalog.statuses.len(), "statuses"),
        (catalog.stances.len(), "stances"),
        (catalog.formations.len(), "formations"),
        (catalog.weather.len(), "kinds of weather"),
        (catalog.damage_types.len(), "damage types"),
        (catalog.models.len(), "models"),
    ];
    print(&format!("No faults in {}.", counts.map(|(count, noun)| format!("{count} {noun}")).join(", ")))
}
