//! Warnings of what loads but can never take effect, or is plainly in the wrong unit.
//!
//! A lint runs on a file that has no errors, once every file is loaded. It may give an error, since a recording's
//! own data is loaded without the lints.

mod abilities;
mod armies;
mod attacks;
mod battlefields;
mod campaigns;
mod conditions;
mod keyword_index;
mod keyword_lint;
mod magnitudes;
mod modifiers;
mod orders;
mod repeats;
mod rules;
mod scenarios;
mod stances;
mod stories;
mod terrain;
mod units;
mod written;
mod zones;

use crate::{
    defs::{Catalog, Kind},
    files::{DiagnosticSink, Node, Table},
};
use keyword_index::KeywordIndex;
pub(super) use keyword_lint::KeywordUses;
use written::{LintReport, Written};

/// A file with no errors, with its ancestors merged in.
pub(super) struct SoundTree {
    pub kind: Kind,
    pub id: String,
    /// Among the files of its kind.
    pub position: usize,
    pub node: Node,
}

/// What a lint may know of the other files.
struct LintContext<'a> {
    catalog: &'a Catalog,
    keywords: KeywordIndex,
    /// By each unit's index.
    usage: Vec<units::AssetUsage>,
    keyword_uses: &'a KeywordUses,
}

pub(super) type Lints = fn(&Catalog, &[SoundTree], KeywordUses, &DiagnosticSink);

pub(super) fn run(catalog: &Catalog, trees: &[SoundTree], keyword_uses: KeywordUses, sink: &DiagnosticSink) {
    let keywords = KeywordIndex::of(catalog);
    let context = LintContext { catalog, keywords, usage: units::usage(catalog), keyword_uses: &keyword_uses };
    let report = LintReport::new(sink);
    for SoundTree { kind, id, position, node } in trees {
        let layers = &catalog.files.layers.stacks[&(*kind, id.clone())];
        if layers.iter().any(|file| file.path.is_some()) {
            lint(&context, *kind, id, *position, report.open(node, layers));
        }
    }
    report.finish();
    let warnings = keyword_uses.warnings(&sink.unparsed.borrow());
    warnings.into_iter().for_each(|warning| sink.add(warning));
}

fn lint(context: &LintContext, kind: Kind, id: &str, position: usize, file: Written) {
    fn entry<T>(table: &Table<T>, position: usize) -> &T {
        &table[table.nth(position)]
    }
    let catalog = context.catalog;
    repeats::check(file);
    magnitudes::check(file);
    match kind {
        Kind::Unit => units::check(context, file, catalog.units.nth(position)),
        Kind::Ability => abilities::check_ability(context, file, entry(&catalog.abilities, position)),
        Kind::Status => abilities::check_status(context, file, id, entry(&catalog.statuses, position)),
        Kind::Terrain => terrain::check(context, file, entry(&catalog.terrain, position)),
        Kind::Stance => stances::check_stance(context, file, entry(&catalog.stances, position)),
        Kind::Formation => stances::check_formation(context, file, entry(&catalog.formations, position)),
        Kind::Weather => modifiers::check(context, file.get("modifiers"), &modifiers::Bearer::default()),
        Kind::Rules => rules::check(context, file, entry(&catalog.rules, position)),
        Kind::Battlefield => battlefields::check(context, file, entry(&catalog.battlefields, position)),
        Kind::Scenario => scenarios::check(context, file, entry(&catalog.scenarios, position)),
        Kind::Item => campaigns::check_item(context, file, entry(&catalog.items, position)),
        Kind::Set => campaigns::check_set(context, file),
        Kind::Perk => campaigns::check_perk(context, file, entry(&catalog.perks, position)),
        Kind::Encounter => campaigns::check_encounter(file, entry(&catalog.encounters, position)),
        Kind::Skill => campaigns::check_skill(context, file, catalog.skills.nth(position)),
        Kind::Progression => campaigns::check_progression(context, file),
        Kind::Campaign => campaigns::check_campaign(file, entry(&catalog.campaigns, position)),
        Kind::Faction | Kind::Missile | Kind::Model | Kind::Mesh | Kind::Heightmap | Kind::DamageType => {}
    }
}
