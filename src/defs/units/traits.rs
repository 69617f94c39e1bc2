//! What sets a unit apart besides its numbers, in words. The player, the inspector and `explain` all show these.

use crate::{
    defs::{Ability, Catalog, Terrain, Unit, WallTerrains},
    files::Span,
};

pub(crate) struct UnitTrait {
    pub words: String,
    /// Where it was written.
    pub origin: Span,
}

impl Unit {
    pub fn traits(&self, catalog: &Catalog) -> Vec<UnitTrait> {
        let mut traits = Vec::new();
        let mut add = |words: String, origin: &Span| traits.push(UnitTrait { words, origin: origin.clone() });
        if self.flies {
            add("Flies: only shots and fliers reach it until it comes down to fight".into(), &self.flies_origin);
        }
        if let Some(gangway) = self.gangway {
            add(
                format!("Lets Flags on to a wall of up to {} m, {} abreast", gangway.height, gangway.abreast),
                &self.gangway_origin,
            );
        }
        let walkway = WallTerrains::find(&catalog.terrain).map(|ids| ids.walkway);
        if let Some(walkway) =
            walkway.map(|id| &catalog.terrain[id]).filter(|walkway| !self.flies && !walkway.admits(self))
        {
            add("Cannot climb ladders or stairs".into(), &walkway.origin);
        }
        for officer in self.officers.iter().map(|id| &catalog.units[*id]) {
            add(
                format!("Officer: {}, with {} health, who falls last", officer.name, officer.health),
                &self.officers_origin,
            );
        }
        for attack in self.attacks.iter().filter(|attack| attack.drain > 0.0) {
            add(
                format!("{} heals it by {:.0}% of the health that it takes", attack.name, attack.drain * 100.0),
                &attack.origin,
            );
        }
        for perk in self.kit.perks.iter().map(|id| &catalog.perks[*id]) {
            add(format!("Perk: {}", perk.name), &self.perks_origin);
        }
        for reaction in &self.reactions {
            let chance = if reaction.chance < 1.0 {
                format!(", {:.0}% of the time", reaction.chance * 100.0)
            } else {
                String::new()
            };
            let ability = &catalog.abilities[reaction.ability].name;
            add(format!("{}{}{chance}: {ability}", reaction.on.words(), reaction.words), &reaction.origin);
        }
        for ability in self.abilities.iter().map(|id| &catalog.abilities[*id]) {
            ability.patch_words(catalog).into_iter().for_each(|words| add(words, &ability.origin));
        }
        for (_, terrain) in catalog
            .terrain
            .iter()
            .filter(|(id, terrain)| Some(*id) != walkway && !self.flies && !terrain.passable && terrain.admits(self))
        {
            add(format!("Crosses {}", terrain.name), &terrain.origin);
        }
        traits
    }
}

impl Ability {
    pub fn patch_words(&self, catalog: &Catalog) -> Option<String> {
        let patch = self.leaves.as_ref()?;
        let terrain = &catalog.terrain[patch.terrain];
        let harm = terrain.harm_words().map(|words| format!(": {words}")).unwrap_or_default();
        Some(format!("{} leaves {} within {} m for {} s{harm}", self.name, terrain.name, patch.radius, patch.lasts))
    }
}

impl Terrain {
    pub fn harm_words(&self) -> Option<String> {
        let kind = self.harm.type_name.as_ref().map(|kind| format!("{kind} ")).unwrap_or_default();
        let whom = self.harms.as_ref().map(|limit| format!(" among {}", limit.words)).unwrap_or_default();
        (self.damage > 0.0).then(|| format!("{} {kind}damage a second to each soldier{whom}", self.damage))
    }
}
