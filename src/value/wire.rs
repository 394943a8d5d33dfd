//! Values as bytes between the grader and a harness; see `docs/harness.md`.
//!
//! What a worker sends is untrusted, so decoding follows the wanted type: it cannot nest deeper than
//! the signature, nor reserve more than the bytes could fill.

use super::{Type, Value};
use crate::text;

/// Past this, a double no longer stands for one integer.
const EXACT_IN_DOUBLE: f64 = 9_007_199_254_740_991.0;
/// The most scalars and arrays in one returned value.
pub const MAX_ITEMS: usize = 16_000_000;

pub fn encode(value: &Value, out: &mut Vec<u8>) {
    match value {
        Value::Int(number) => tagged(b'i', &number.to_le_bytes(), out),
        Value::Double(number) => tagged(b'd', &number.to_le_bytes(), out),
        Value::Bool(truth) => tagged(b'b', &[u8::from(*truth)], out),
        Value::String(text) => {
            tagged(b's', &(text.len() as u32).to_le_bytes(), out);
            out.extend_from_slice(text.as_bytes());
        }
        Value::Array(items) => {
            tagged(b'a', &(items.len() as u32).to_le_bytes(), out);
            items.iter().for_each(|item| encode(item, out));
        }
    }
}

fn tagged(tag: u8, bytes: &[u8], out: &mut Vec<u8>) {
    out.push(tag);
    out.extend_from_slice(bytes);
}

#[derive(Debug, PartialEq)]
pub enum DecodeError {
    /// A value came back, but not one of the wanted type.
    Mismatch {
        found: String,
        wanted: Type,
        path: String,
    },
    TooManyItems,
    Malformed,
}

/// With `whole_floats`, 3.0 is a fine integer, as it is from languages that blur the two.
pub fn decode(bytes: &[u8], ty: &Type, whole_floats: bool) -> Result<Value, DecodeError> {
    let mut decoder = Decoder { bytes, whole_floats, items_left: MAX_ITEMS };
    let value = decoder.value(ty)?;
    if decoder.bytes.is_empty() { Ok(value) } else { Err(DecodeError::Malformed) }
}

struct Decoder<'a> {
    bytes: &'a [u8],
    whole_floats: bool,
    items_left: usize,
}

impl<'a> Decoder<'a> {
    fn value(&mut self, ty: &Type) -> Result<Value, DecodeError> {
        let conformed = match self.fixed::<1>()?[0] {
            b'i' => integer(i64::from_le_bytes(self.fixed()?), ty),
            b'd' => double(f64::from_le_bytes(self.fixed()?), ty, self.whole_floats),
            b'b' => match self.fixed::<1>()?[0] != 0 {
                truth if *ty == Type::Bool => Ok(Value::Bool(truth)),
                truth => Err(format!("the bool {truth}")),
            },
            b's' => string(self.sized()?, ty),
            b'x' => Err(text::preview(self.sized()?, 200)),
            b'a' => match (self.count()?, ty.item()) {
                (count, Some(item)) => return self.array(count, item),
                (count, None) => Err(format!("an array of {}", text::plural(count, "item"))),
            },
            _ => return Err(DecodeError::Malformed),
        };
        conformed.map_err(|found| DecodeError::Mismatch { found, wanted: ty.clone(), path: String::new() })
    }

    fn array(&mut self, count: usize, item: &Type) -> Result<Value, DecodeError> {
        self.items_left = self.items_left.checked_sub(count).ok_or(DecodeError::TooManyItems)?;
        let mut items = Vec::with_capacity(count.min(self.bytes.len() / 2));
        for index in 0..count {
            items.push(self.value(item).map_err(|mut error| {
                if let DecodeError::Mismatch { path, .. } = &mut error {
                    path.insert_str(0, &format!("[{index}]"));
                }
                error
            })?);
        }
        Ok(Value::Array(items))
    }

    fn fixed<const N: usize>(&mut self) -> Result<[u8; N], DecodeError> {
        let (head, rest) = self.bytes.split_first_chunk().ok_or(DecodeError::Malformed)?;
        self.bytes = rest;
        Ok(*head)
    }

    fn count(&mut self) -> Result<usize, DecodeError> {
        Ok(u32::from_le_bytes(self.fixed()?) as usize)
    }

    fn sized(&mut self) -> Result<&'a [u8], DecodeError> {
        let length = self.count()?;
        self.bytes.split_off(..length).ok_or(DecodeError::Malformed)
    }
}

fn integer(number: i64, ty: &Type) -> Result<Value, String> {
    match ty {
        Type::Int if i32::try_from(number).is_err() => Err(format!("{number}, which needs over 32 bits")),
        Type::Int | Type::Long => Ok(Value::Int(number)),
        Type::Double => Ok(Value::Double(number as f64)),
        _ => Err(format!("the integer {number}")),
    }
}

fn double(number: f64, ty: &Type, whole_floats: bool) -> Result<Value, String> {
    let is_whole = whole_floats && number.fract() == 0.0;
    match ty {
        Type::Double => Ok(Value::Double(number)),
        Type::Int | Type::Long if is_whole && number.abs() > EXACT_IN_DOUBLE => {
            Err(format!("the float {number}, which is past 2^53 and so not exact"))
        }
        _ if is_whole => integer(number as i64, ty).map_err(|_| format!("the number {number}")),
        _ => Err(format!("the float {}", Value::Double(number))),
    }
}

fn string(bytes: &[u8], ty: &Type) -> Result<Value, String> {
    match (std::str::from_utf8(bytes), ty) {
        (Ok(text), Type::String) => Ok(Value::String(text.to_owned())),
        (Ok(text), Type::Char) if text.chars().count() == 1 => Ok(Value::String(text.to_owned())),
        (Ok(_), _) => Err(format!("the string \"{}\"", text::preview(bytes, 60))),
        (Err(_), _) => Err(format!("text that is not UTF-8, \"{}\"", text::preview(bytes, 60))),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::value::arbitrary;

    fn encoded(value: &Value) -> Vec<u8> {
        let mut bytes = Vec::new();
        encode(value, &mut bytes);
        bytes
    }

    #[test]
    fn only_exact_whole_floats_are_integers() {
        let as_long = |number, lenient| decode(&encoded(&Value::Double(number)), &Type::Long, lenient);
        assert_eq!(as_long(3.0, true), Ok(Value::Int(3)));
        assert!(as_long(3.0, false).is_err());
        for number in [3.5, f64::NAN, f64::INFINITY, 9_007_199_254_740_992.0] {
            assert!(as_long(number, true).is_err(), "{number}");
        }
    }

    #[test]
    fn a_huge_count_is_refused_at_once() {
        let ty = Type::array_of(Type::Int);
        assert_eq!(decode(b"a\xff\xff\xff\xff", &ty, false), Err(DecodeError::TooManyItems));
    }

    proptest! {
        #![proptest_config(arbitrary::seeded())]

        #[test]
        fn values_round_trip((ty, value) in arbitrary::typed_value()) {
            prop_assert_eq!(decode(&encoded(&value), &ty, false), Ok(value));
        }

        #[test]
        fn damaged_bytes_decode_to_a_stable_value_or_an_error(
            (ty, value) in arbitrary::typed_value(),
            damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
        ) {
            let mut bytes = encoded(&value);
            prop_assert!(decode(&bytes[..bytes.len() - 1], &ty, true).is_err());
            for (place, byte) in damage {
                *place.get_mut(&mut bytes) = byte;
            }
            if let Ok(decoded) = decode(&bytes, &ty, true) {
                prop_assert!(decode(&encoded(&decoded), &ty, false).is_ok());
            }
        }
    }
}
