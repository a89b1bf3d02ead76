//! The TOML file of `--bindings` and `FERRY_BINDINGS`. `docs/bindings.md` describes it.

mod options;
mod table;

use std::fs;
use std::path::Path;

use ferry_translator::{BindingMap, BindingRule, Options, RegisterShifts, ResourceClass};
use ferry_translator::{RootData, Slot, Source, Stage, Stages};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use table::{Mistake, Result, Table, Value};

const STAGES: [(&str, Stage); 15] = [
    ("vertex", Stage::Vertex),
    ("hull", Stage::Hull),
    ("domain", Stage::Domain),
    ("geometry", Stage::Geometry),
    ("amplification", Stage::Amplification),
    ("mesh", Stage::Mesh),
    ("pixel", Stage::Pixel),
    ("compute", Stage::Compute),
    ("raygeneration", Stage::RayGeneration),
    ("intersection", Stage::Intersection),
    ("anyhit", Stage::AnyHit),
    ("closesthit", Stage::ClosestHit),
    ("miss", Stage::Miss),
    ("callable", Stage::Callable),
    ("node", Stage::Node),
];
/// The keys that choose the registers of a rule.
const REGISTER_KEYS: [&str; 4] = ["register", "space", "count", "stages"];
/// Each key that says where they are, followed by the keys that go with it.
const PLACE_KEYS: [&[&str]; 4] =
    [&["binding", "set", "counter"], &["constants", "words"], &["address"], &["table", "offset"]];

/// Register shifts, an explicit table, and options.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BindingsFile {
    pub shifts: RegisterShifts,
    pub map: BindingMap,
    /// The name and the value of each, which has been read once.
    options: Vec<(String, String)>,
}

impl BindingsFile {
    /// The error starts with the path, and has the line of a mistake.
    pub fn read(path: &Path) -> std::result::Result<Self, String> {
        let bytes = fs::read(path).map_err(|error| error.to_string());
        let file = bytes.and_then(|bytes| Self::parse(&bytes));
        file.map_err(|cause| format!("{}: {cause}", path.display()))
    }

    /// Sets each of the file's options that is still at its default.
    pub fn fill_options(&self, options: &mut Options) {
        for (name, value) in &self.options {
            let option = Options::named().iter().find(|it| it.name() == name);
            if let Some(option) = option.filter(|it| it.get(options) == it.get(&Options::default()))
            {
                option.set(options, value).expect("the value was read with the file");
            }
        }
    }

    fn parse(bytes: &[u8]) -> std::result::Result<Self, String> {
        // A byte order mark outranks UTF-8. Only a comment has use for what may be replaced.
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let document = DeTable::parse(&text).map_err(|error| Mistake {
            offset: error.span().unwrap_or_default().start,
            cause: format!("this is not TOML: {}", error.message()),
        });
        let read = |top: Spanned<_>| {
            Self::from_toml(&Spanned::new(0..0, DeValue::Table(top.into_inner())))
        };
        document.and_then(read).map_err(|Mistake { offset, cause }| {
            let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            format!("line {line}: {cause}")
        })
    }

    fn from_toml(document: &Value) -> Result<Self> {
        let keys = ["complete", "shifts", "rule", "vertex_layout", "options"];
        let top = Table::new(document, "the file", &keys)?;
        let mut file = Self::default();
        file.map.is_complete =
            top.get("complete", "true or false", DeValue::as_bool)? == Some(true);
        if let Some(shifts) = top.value("shifts") {
            let keys = ["b", "t", "u", "s", "counter"];
            let given = Table::new(shifts, "[shifts]", &keys)?;
            let RegisterShifts { b, t, u, s, counter, .. } = &mut file.shifts;
            for (key, shift) in keys.into_iter().zip([b, t, u, s, counter]) {
                *shift = given.number(key)?.unwrap_or(*shift);
            }
        }
        let rules = top.get("rule", "a list: start each one with [[rule]]", DeValue::as_array)?;
        let (by_name, by_register): (Vec<_>, Vec<_>) =
            rules.into_iter().flatten().partition(|it| it.get_ref().get("name").is_some());
        file.map.rules = by_register.into_iter().map(rule).collect::<Result<_>>()?;
        file.options = options::read(&top, &by_name)?;
        Ok(file)
    }
}

fn rule(value: &Value) -> Result<BindingRule> {
    let (given, name) = with_one_place(value, "a rule", &REGISTER_KEYS, &PLACE_KEYS)?;
    let missing = |key| Mistake::at(value, format!("{name} needs `{key}`"));

    let register = given.get("register", "such as \"b0\", \"t3\", \"u1\" or \"s0\"", register)?;
    let (class, first) = register.ok_or_else(|| missing("register"))?;
    let space = given.number("space")?.unwrap_or(0);
    let count =
        given.get("count", "a number from 1, or \"unbounded\"", |it| match it.as_str() {
            Some("unbounded") => Some(None),
            _ => table::number(it).filter(|&count| count > 0).map(Some),
        })?;
    let pushed = |key| given.offset(key).map(|offset| offset.map(RootData::Push));
    let source = if let Some(binding) = given.number("binding")? {
        let set = given.number("set")?.unwrap_or(space);
        let counter = given.number("counter")?.map(|binding| Slot { set, binding });
        Source::Descriptor { slot: Slot { set, binding }, counter }
    } else if let Some(data) = pushed("constants")? {
        Source::Constants { data, words: given.number("words")?.ok_or_else(|| missing("words"))? }
    } else if let Some(data) = pushed("address")? {
        Source::Address(data)
    } else {
        let offset = given.number("offset")?.unwrap_or(0);
        Source::Table { start: pushed("table")?, start_shift: 0, offset }
    };

    let mut rule = BindingRule::new(class, space, first, count.unwrap_or(Some(1)), source);
    rule.stages = stages_of(&given)?.unwrap_or(Stages::ALL);
    Ok(rule)
}

/// A rule that has the keys of just one of `places`, and what messages call it.
fn with_one_place<'a>(
    value: &'a Value<'a>,
    kind: &str,
    common: &[&str],
    places: &[&[&str]],
) -> Result<(Table<'a>, String)> {
    let any = Table::new(value, kind, &[common, &places.concat()].concat())?;
    let mut given = places.iter().filter(|keys| any.value(keys[0]).is_some());
    let (Some(place), None) = (given.next(), given.next()) else {
        let keys: Vec<_> = places.iter().map(|keys| format!("`{}`", keys[0])).collect();
        return Err(Mistake::at(value, format!("{kind} needs exactly one of {}", keys.join(", "))));
    };
    let name = format!("a rule with `{}`", place[0]);
    Ok((Table::new(value, &name, &[common, place].concat())?, name))
}

fn stages_of(rule: &Table) -> Result<Option<Stages>> {
    let names = STAGES.map(|row| format!("{:?}", row.0)).join(", ");
    rule.get("stages", &format!("a list of some of {names}"), stages)
}

fn register(value: &DeValue) -> Option<(ResourceClass, u32)> {
    let (letter, number) = value.as_str()?.split_at_checked(1)?;
    let class = match letter {
        "b" | "B" => ResourceClass::Cbv,
        "t" | "T" => ResourceClass::Srv,
        "u" | "U" => ResourceClass::Uav,
        "s" | "S" => ResourceClass::Sampler,
        _ => return None,
    };
    Some((class, number.parse().ok()?))
}

fn stages(value: &DeValue) -> Option<Stages> {
    let stage = |name: &Value| {
        let name = name.get_ref().as_str()?;
        STAGES.iter().find(|row| row.0.eq_ignore_ascii_case(name)).map(|row| row.1)
    };
    value.as_array().filter(|names| !names.is_empty())?.iter().map(stage).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = r#"# Café
complete = true

[shifts]
t = 0x10
counter = 1_000

[[rule]]
register = "u2"
space = 1
count = "unbounded"
binding = 5
counter = 50

[[rule]]
register = "b0"
stages = ["vertex", "closesthit"]
constants = 8
words = 3

[[rule]]
register = "T7"
address = 24

[[rule]]
register = "s0"
count = 4
table = 32
offset = 2
"#;

    #[test]
    fn every_key_is_read_however_the_file_is_saved() {
        use {ResourceClass::*, RootData::Push};
        let [slot, counter] = [5, 50].map(|binding| Slot { set: 1, binding });
        let table = Source::Table { start: Some(Push(32)), start_shift: 0, offset: 2 };
        let mut expected = BindingsFile::default();
        (expected.shifts.t, expected.shifts.counter, expected.map.is_complete) = (16, 1000, true);
        expected.map.rules = vec![
            BindingRule::new(Uav, 1, 2, None, Source::Descriptor { slot, counter: Some(counter) }),
            BindingRule::new(Cbv, 0, 0, Some(1), Source::Constants { data: Push(8), words: 3 }),
            BindingRule::new(Srv, 0, 7, Some(1), Source::Address(Push(24))),
            BindingRule::new(Sampler, 0, 0, Some(4), table),
        ];
        expected.map.rules[1].stages = [Stage::Vertex, Stage::ClosestHit].into_iter().collect();

        let windows = format!("\u{feff}{}", TEXT.trim_end().replace('\n', " \r\n"));
        let utf16 = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect();
        let latin1 = TEXT.chars().map(|character| character as u8).collect();
        let forms: [Vec<u8>; 5] = [
            TEXT.into(),
            windows.clone().into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            latin1,
        ];
        for bytes in forms {
            assert_eq!(BindingsFile::parse(&bytes).as_ref(), Ok(&expected));
        }
    }

    #[test]
    fn a_mistake_has_its_line_and_its_cause() {
        for (right, wrong, message) in [
            ("= true", "= 1", "line 2: `complete` must be true or false"),
            ("[shifts]", "[shift]", "line 4: the file has no key `shift`"),
            ("0x10", "-1", "line 5: `t` must be a whole number"),
            ("0x10", "4294967296", "line 5: `t` must be a whole number"),
            ("counter = 1_000", "t = 1", "line 6: this is not TOML: duplicate key"),
            ("\"u2\"", "u2", "line 9: this is not TOML"),
            ("\"u2\"", "\"x2\"", "line 9: `register` must be such as"),
            ("register = \"u2\"", "", "line 8: a rule with `binding` needs `register`"),
            ("space", "spaec", "line 10: a rule has no key `spaec`"),
            ("\"unbounded\"", "0", "line 11: `count` must be a number from 1"),
            ("binding = 5", "", "line 8: a rule needs exactly one of"),
            ("counter = 50", "address = 0", "line 8: a rule needs exactly one of"),
            ("counter = 50", "words = 1", "line 13: a rule with `binding` has no key `words`"),
            (
                "\"vertex\"",
                "\"fragment\"",
                "line 17: `stages` must be a list of some of \"vertex\"",
            ),
            ("= 8", "= 6", "line 18: `constants` must be an offset in bytes"),
            ("words = 3", "", "line 15: a rule with `constants` needs `words`"),
            ("offset = 2", "complete = false", "line 29: a rule has no key `complete`"),
        ] {
            let error = BindingsFile::parse(TEXT.replace(right, wrong).as_bytes()).unwrap_err();
            assert!(error.starts_with(message), "{wrong}: {error}");
        }
    }
}
