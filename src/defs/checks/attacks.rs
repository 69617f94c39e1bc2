//! Attacks, abilities, statuses and damage types.

use super::own_keyword;
use crate::{
    defs::{Ability, Aim, Attack, DamageType, Dice, Keyword, Namespace, Status},
    files::StructReader,
};

pub(crate) fn attack(attack: &mut Attack, fields: &StructReader) {
    apply_damage_type(attack, fields);
    attack.keywords.push(if attack.is_melee() { Keyword::MELEE } else { Keyword::RANGED });
    attack.origin = fields.optional("drain").unwrap_or(fields.whole).span();
    attack.status = attack.status_id.map(|status| (status, attack.status_chance));
    for field in ["missile", "min_range"].into_iter().filter_map(|name| fields.optional(name)) {
        // A mistyped `range` is one fault, not two.
        if attack.is_melee() && !fields.has_unknown() {
            field.error(format!("an attack with a `{}` needs a `range`", field.name));
        } else if field.name == "min_range" && attack.range.is_some_and(|range| range <= attack.min_range.into()) {
            field.reject("less than `range`");
        }
    }
}

/// Gives it the keywords of the `damage_type` among these fields.
pub(super) fn apply_damage_type(attack: &mut Attack, fields: &StructReader) {
    let Some(given) = fields.optional("damage_type") else { return };
    let label = given.label();
    given.note_keyword(|uses| uses.carry(Namespace::DamageTypes, &label, Some(given.span())));
    let keyword = Keyword::read_given(given, Namespace::Flags);
    // A type with no file is only a keyword.
    let known = given.sound_entry::<DamageType>();
    attack.keywords.push(keyword);
    attack.keywords.extend(known.iter().flat_map(|known| &known.keywords));
    attack.resisted_as = if known.is_some_and(|known| known.ignores_resistance) { None } else { Some(keyword) };
    attack.type_name = Some(known.map_or(label, |known| known.name.clone()));
}

pub(crate) fn ability(ability: &mut Ability, fields: &StructReader) {
    ability.resource = Keyword::new(&ability.resource_name);
    ability.has_range = fields.has("range");
    ability.origin = fields.optional("leaves").unwrap_or(fields.whole).span();
    let mut harm = Attack {
        name: ability.name.clone(),
        range: Some(ability.range.into()),
        area: ability.area,
        spares_friends: ability.spares_friends,
        always_hits: true,
        drain: ability.drain,
        keywords: ability.keywords.clone(),
        missile: ability.missile,
        status: ability.status.map(|status| (status, 1.0)),
        ..Attack::default()
    };
    apply_damage_type(&mut harm, fields);
    harm.keywords.extend([Keyword::RANGED, Keyword::new("Ability")]);
    ability.harm = ability.damage.map(|damage| Attack { damage, ..harm });

    if let Some(missile) = fields.optional("missile")
        && ability.damage.is_none()
        && !missile.is_orphan
    {
        missile.error("an ability with a `missile` needs `damage`");
    }
    if let (Aim::Ground, true) = (ability.target, ability.aura) {
        fields
            .required("target")
            .error_with_help("an aura cannot be aimed at the `Ground`", "use `Caster`, `Friend` or `Enemy`");
    }
    let effects = ["damage", "heal", "raise", "status", "cures", "summon", "leaves"];
    if !effects.iter().any(|name| fields.has(name)) && fields.is_understood() {
        let help = format!("give it one or more of `{}`", effects.join("`, `"));
        fields.whole.error_with_help("this ability does nothing", help);
    }
}

pub(crate) fn status(status: &mut Status, fields: &StructReader) {
    let damage = Dice { flat: status.damage, ..Dice::default() };
    status.harm = Attack { name: status.name.clone(), damage, keywords: status.keywords.clone(), ..Attack::default() };
    apply_damage_type(&mut status.harm, fields);
    status.keywords.push(own_keyword(fields, Namespace::Flags));
    let pulses = status.damage > 0.0 || status.heal > 0.0;
    if pulses && status.every > status.duration && fields.has("duration") && fields.is_understood() {
        let help = "make `every` no longer than `duration`";
        fields.whole.error_with_help("this status ends before it first harms or heals", help);
    }
}

pub(crate) fn damage_type(_: &mut DamageType, fields: &StructReader) {
    own_keyword(fields, Namespace::DamageTypes);
    own_keyword(fields, Namespace::Flags);
}
