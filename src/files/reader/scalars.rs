//! Reads numbers, text and the small tuples. `ron` decodes each from its node's text.

use std::ops::RangeInclusive;

use bevy::math::{Vec2, Vec3};
use serde::de::DeserializeOwned;

use crate::files::{Node, Value, ValueReader, number};

impl<'a> ValueReader<'a> {
    /// The value as `ron` decodes it, if it is a scalar of that type. Reports nothing.
    pub fn scalar<T: DeserializeOwned>(self) -> Option<T> {
        let node = self.node.filter(|node| matches!(node.value, Value::Scalar))?;
        ron::from_str(node.span.text()).ok()
    }

    /// Its value, if it is a number. Reports nothing.
    pub fn as_number(self) -> Option<f64> {
        number(self.node.filter(|node| matches!(node.value, Value::Scalar))?.span.text())
    }

    pub(super) fn or_reject<T>(self, value: Option<T>, expected: impl FnOnce() -> String, stand_in: T) -> T {
        value.unwrap_or_else(|| {
            self.reject(&expected());
            stand_in
        })
    }

    pub fn text(self) -> String {
        self.or_reject(self.scalar(), || "text in double quotes".into(), String::new())
    }

    /// Text that names something, and so cannot be blank.
    pub fn label(self) -> String {
        let label = self.scalar::<String>().map(|text| text.trim().to_owned());
        let expected = || "a name in double quotes, such as \"Spearmen\"".into();
        self.or_reject(label.filter(|label| !label.is_empty()), expected, String::new())
    }

    pub fn boolean(self) -> bool {
        self.or_reject(self.scalar(), || "`true` or `false`".into(), true)
    }

    pub fn number(self, range: RangeInclusive<f64>) -> f64 {
        let number = self.as_number().filter(|number| range.contains(number));
        let expected = || format!("a number from {} to {}", range.start(), range.end());
        self.or_reject(number, expected, 1_f64.clamp(*range.start(), *range.end()))
    }

    pub fn whole(self, range: RangeInclusive<u32>) -> u32 {
        let fits = |number: &f64| {
            number.fract() == 0.0 && (f64::from(*range.start())..=f64::from(*range.end())).contains(number)
        };
        let number = self.as_number().filter(fits).map(|number| number as u32);
        let expected = || format!("a whole number from {} to {}", range.start(), range.end());
        self.or_reject(number, expected, *range.start())
    }

    /// The items of a tuple, with or without its name. Empty for anything else.
    fn tuple(self, kind: &str) -> &'a [Node] {
        match self.node.map(|node| &node.value) {
            Some(Value::Tuple { name, items }) if name.as_ref().is_none_or(|name| name.ident() == kind) => items,
            _ => &[],
        }
    }

    pub fn pair(self, range: RangeInclusive<f64>) -> Vec2 {
        if let [x, z] = self.tuple("Vec2") {
            return Vec2::new(self.child(x).number(range.clone()) as f32, self.child(z).number(range) as f32);
        }
        self.reject("two numbers in round brackets, such as `(40, 25)`");
        Vec2::ONE
    }

    pub fn triple(self, range: RangeInclusive<f64>) -> Vec3 {
        if let [x, y, z] = self.tuple("Vec3") {
            return [x, y, z].map(|node| self.child(node).number(range.clone()) as f32).into();
        }
        self.reject("three numbers in round brackets, such as `(0, 1.5, 0)`");
        Vec3::ZERO
    }

    /// A colour written as `"#rrggbb"`.
    pub fn colour(self) -> [u8; 3] {
        let colour = self.scalar::<String>().and_then(|text| {
            let digits = text.trim().strip_prefix('#')?;
            let sound = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
            let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
            sound.then_some([red, green, blue])
        });
        self.or_reject(colour, || "a colour such as \"#6a9a45\"".into(), [0; 3])
    }
}
