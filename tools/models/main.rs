//! Writes the shipped models to `assets/models/`. With `--check`, it only says whether they are current.

mod arms;
mod banner_bearers;
mod barrow;
mod beasts;
mod buildings;
mod casters;
mod catapult;
mod clans;
mod common_clips;
mod crown;
mod gait;
mod gear;
mod glb;
mod horde;
mod horse;
mod infantry;
mod items;
mod man;
mod missiles;
mod monsters;
mod pose;
mod postures;
mod props;
mod riders;
mod rig;
mod scenery;
mod shooters;
mod siege_engines;
mod town;

use std::{fs, io, path::Path, process::ExitCode};

fn main() -> io::Result<ExitCode> {
    let only_check = std::env::args().any(|argument| argument == "--check");
    let models = [
        ("swordsman", infantry::swordsman()),
        ("spearman", infantry::spearman()),
        ("pikeman", infantry::pikeman()),
        ("axeman", infantry::axeman()),
        ("archer", shooters::archer()),
        ("crossbowman", shooters::crossbowman()),
        ("axe_thrower", shooters::axe_thrower()),
        ("healer", casters::healer()),
        ("pilgrim", casters::pilgrim()),
        ("mage", casters::mage()),
        ("necromancer", casters::necromancer()),
        ("ensign", banner_bearers::ensign()),
        ("cornet", banner_bearers::cornet()),
        ("skeleton", monsters::skeleton()),
        ("troll", monsters::troll()),
        ("horseman", riders::horseman()),
        ("light_horseman", riders::light_horseman()),
        ("horse_archer", riders::horse_archer()),
        ("general", riders::general()),
        ("catapult", catapult::catapult()),
        ("halberdier", crown::halberdier()),
        ("captain", crown::captain()),
        ("man_at_arms", crown::man_at_arms()),
        ("levy", infantry::levy()),
        ("longbowman", crown::longbowman()),
        ("shield_maiden", clans::shield_maiden()),
        ("berserker", clans::berserker()),
        ("fenman", clans::fenman()),
        ("shaman", clans::shaman()),
        ("jarl", clans::jarl()),
        ("giant", clans::giant()),
        ("bone_archer", barrow::bone_archer()),
        ("ghoul", barrow::ghoul()),
        ("risen", barrow::risen()),
        ("vampire", barrow::vampire()),
        ("barrow_knight", barrow::barrow_knight()),
        ("barrow_king", barrow::barrow_king()),
        ("dune_spearman", horde::dune_spearman()),
        ("temple_guard", horde::temple_guard()),
        ("fire_priest", horde::fire_priest()),
        ("keg_runner", horde::keg_runner()),
        ("cataphract", horde::cataphract()),
        ("khan", horde::khan()),
        ("wolf", beasts::wolf()),
        ("griffon", beasts::griffon()),
        ("drake", beasts::drake()),
        ("bat", beasts::bat()),
        ("clan_banner", props::clan_banner()),
        ("barrow_banner", props::barrow_banner()),
        ("ember_banner", props::ember_banner()),
        ("stake", scenery::stake()),
        ("arrow", missiles::arrow()),
        ("bolt", missiles::bolt()),
        ("thrown_axe", missiles::thrown_axe()),
        ("boulder", missiles::boulder()),
        ("fireball", missiles::fireball()),
        ("chicken", missiles::chicken()),
        ("pine", scenery::pine()),
        ("oak", scenery::oak()),
        ("reeds", scenery::reeds()),
        ("tuft", scenery::tuft()),
        ("thicket", scenery::thicket()),
        ("rock", scenery::rock()),
        ("shrine", buildings::shrine()),
        ("tent", buildings::tent()),
        ("hedge", scenery::hedge()),
        ("standing_stone", scenery::standing_stone()),
        ("keep", buildings::keep()),
        ("hut", buildings::hut()),
        ("house", town::house()),
        ("hall", town::hall()),
        ("temple", town::temple()),
        ("ram", siege_engines::ram()),
        ("siege_tower", siege_engines::siege_tower()),
        ("stores", buildings::stores()),
        ("campfire", buildings::campfire()),
        ("dropped_shield", items::dropped_shield()),
        ("banner", props::banner()),
        ("ring", props::ring()),
        ("chevron", props::chevron()),
        ("raven_banner", props::raven_banner()),
        ("sun_banner", props::sun_banner()),
        ("rank", props::rank()),
        ("greatsword", items::greatsword()),
        ("short_sword", items::short_sword()),
        ("mace", items::mace()),
        ("boar_spear", items::boar_spear()),
        ("war_bow", items::war_bow()),
        ("tower_shield", items::tower_shield()),
        ("brigandine", items::brigandine()),
        ("cuirass", items::cuirass()),
        ("great_helm", items::great_helm()),
        ("chest", items::chest()),
        ("fallen_banner", items::fallen_banner()),
    ];
    let mut status = ExitCode::SUCCESS;
    for (name, rig) in models.into_iter().chain(props::heraldic_banners()) {
        let path = Path::new("assets/models").join(name).with_extension("glb");
        let bytes = glb::encode(&rig);
        if !only_check {
            fs::write(&path, bytes)?;
            println!("{}: {} triangles", path.display(), rig.triangles.len());
        } else if fs::read(&path).ok() != Some(bytes) {
            eprintln!("{} is out of date: run `cargo run --example models`", path.display());
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
