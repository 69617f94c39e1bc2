//! Random streams, keyed so that one roll never shifts another.

use rand::Rng as _;
use rand_pcg::Pcg64Mcg;
use xxhash_rust::xxh3::xxh3_128;

#[derive(Clone, Copy)]
pub(super) enum RngPurpose {
    /// The index of the attack.
    Strikes(usize),
    /// Who gets a path first when there are too many to search at once.
    PathQueue,
    /// The key of the Flag that is struck.
    FreeStrike(u64),
    Initiative,
    /// The index of the ability.
    Ability(usize),
    Wounds,
    Reactions,
}

/// Only raw bits are taken from the generator: `rand`'s distributions may change between versions.
#[derive(Clone)]
pub(crate) struct Rng(Pcg64Mcg);

impl Rng {
    /// For what is rolled before a battle. One seed gives many streams.
    pub fn of_seed(seed: u64, stream: u64) -> Self {
        Self(Pcg64Mcg::new(xxh3_128([seed, stream].map(u64::to_le_bytes).as_flattened())))
    }

    pub(super) fn new(seed: u64, flag_key: u64, tick: u64, purpose: RngPurpose) -> Self {
        let (kind, index) = match purpose {
            RngPurpose::Strikes(attack) => (0, attack as u64),
            RngPurpose::PathQueue => (1, 0),
            RngPurpose::FreeStrike(key) => (2, key),
            RngPurpose::Initiative => (3, 0),
            RngPurpose::Ability(ability) => (4, ability as u64),
            RngPurpose::Wounds => (5, 0),
            RngPurpose::Reactions => (6, 0),
        };
        let key = [seed, flag_key, tick, kind, index].map(u64::to_le_bytes);
        Self(Pcg64Mcg::new(xxh3_128(key.as_flattened())))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From 1 to `sides`.
    pub fn die(&mut self, sides: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(sides)) >> 64) as u32 + 1
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.die(choices.len() as u32) as usize - 1)
    }

    /// How many of `tries` succeed.
    pub fn count(&mut self, tries: u32, chance: f64) -> u32 {
        (0..tries).map(|_| u32::from(self.share() < chance)).sum()
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }
}
