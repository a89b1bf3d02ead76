//! The parts of a bindings file that become named options.

use ferry_translator::Options;
use toml::de::DeValue;

use super::table::{self, Mistake, Result, Table, Value};
use super::{STAGES, stages_of, with_one_place};

/// Each key that says where a name is, followed by the keys that go with it.
const PLACE_KEYS: [&[&str]; 4] =
    [&["binding", "set", "counter"], &["constants"], &["record"], &["constant_id", "default"]];

/// The name and the value of each option. `by_name` are the rules that have a `name`.
pub fn read(top: &Table, by_name: &[&Value]) -> Result<Vec<(String, String)>> {
    let expected = "a list: start each one with [[vertex_layout]]";
    let layouts = top.get("vertex_layout", expected, DeValue::as_array)?.into_iter().flatten();
    let lists: [(_, Vec<_>); 2] = [
        ("bind-by-name", by_name.iter().map(|it| name_rule(it)).collect::<Result<_>>()?),
        ("vertex-layouts", layouts.map(vertex_layout).collect::<Result<_>>()?),
    ];
    let lists = lists.into_iter().filter(|(_, items)| !items.is_empty());
    let mut options: Vec<_> = lists.map(|(name, items)| (name.into(), items.join(","))).collect();
    for (name, value) in top.get("options", "a table", DeValue::as_table)?.into_iter().flatten() {
        let (name, text) = (name.get_ref().to_string(), text_of(value.get_ref()));
        let text =
            text.ok_or_else(|| Mistake::at(value, "an option is text, a number or true or false"))?;
        if options.iter().any(|(other, _)| *other == name) {
            return Err(Mistake::at(value, format!("the file's rules already give `{name}`")));
        }
        Options::default().set(&name, &text).map_err(|why| Mistake::at(value, why.to_string()))?;
        options.push((name, text));
    }
    Ok(options)
}

fn text_of(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Boolean(holds) => Some(holds.to_string()),
        _ => number(value).map(|it| it.to_string()),
    }
}

fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Boolean(holds) => Some(u8::from(*holds).into()),
        DeValue::Integer(it) => {
            i64::from_str_radix(it.as_str(), it.radix()).ok().map(|it| it as f64)
        }
        DeValue::Float(it) => it.as_str().parse().ok().filter(|it: &f64| !it.is_nan()),
        _ => None,
    }
}

fn is_identifier(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || "_$.".contains(it))
}

fn name_rule(value: &Value) -> Result<String> {
    let (given, kind) =
        with_one_place(value, "a rule with `name`", &["name", "stages"], &PLACE_KEYS)?;
    let name =
        given.get("name", "a name in HLSL", |it| it.as_str().filter(|it| is_identifier(it)))?;
    let name = name.unwrap_or_default();
    let place = if let Some(binding) = given.number("binding")? {
        let counter = given.number("counter")?.map(|it| format!(":{it}")).unwrap_or_default();
        format!("binding:{}:{binding}{counter}", given.number("set")?.unwrap_or(0))
    } else if let Some(id) = given.number("constant_id")? {
        let missing = format!("{kind} needs `default`, since DXIL does not keep the initializer");
        let default = given.get("default", "a number, true or false", number)?;
        format!("constant:{id}:{}", default.ok_or_else(|| Mistake::at(value, missing))?)
    } else if let Some(offset) = given.offset("record")? {
        format!("record:{offset}")
    } else {
        format!("push:{}", given.offset("constants")?.unwrap_or(0))
    };
    let Some(stages) = stages_of(&given)? else { return Ok(format!("{name}={place}")) };
    let stages = STAGES.iter().filter(|row| stages.contains(row.1));
    Ok(stages.map(|row| format!("{name}@{}={place}", row.0)).collect::<Vec<_>>().join(","))
}

fn vertex_layout(value: &Value) -> Result<String> {
    let table = value.get_ref().as_table().filter(|table| !table.is_empty());
    let table = table.ok_or_else(|| Mistake::at(value, "a vertex layout needs a semantic"))?;
    let attribute = |(semantic, location): (&toml::Spanned<toml::de::DeString>, &Value)| {
        let text =
            table::number(location.get_ref()).map(|it| format!("{}={it}", semantic.get_ref()));
        let is_valid = |text: &String| Options::default().set("vertex-layouts", text).is_ok();
        let text = text.filter(|text| is_identifier(semantic.get_ref()) && is_valid(text));
        text.ok_or_else(|| Mistake::at(location, "an attribute is written as in TEXCOORD0 = 2"))
    };
    Ok(table.iter().map(attribute).collect::<Result<Vec<_>>>()?.join("+"))
}

#[cfg(test)]
mod tests {
    use super::super::BindingsFile;
    use super::*;

    const TEXT: &str = r#"[options]
flip-y = true
max-tessellation-factor = 8

[[rule]]
name = "pushed"
stages = ["pixel", "closesthit"]
constants = 64

[[rule]]
name = "scale"
constant_id = 3
default = -0.5

[[rule]]
name = "Particles"
set = 1
binding = 2
counter = 9

[[rule]]
name = "Material"
record = 8

[[vertex_layout]]
COLOR0 = 2
POSITION = 0
"#;

    #[test]
    fn names_layouts_and_options_fill_what_is_at_its_default() {
        let (mut options, mut expected) = (Options::default(), Options::default());
        options.max_tessellation_factor = Some(2);
        BindingsFile::parse(TEXT.as_bytes()).unwrap().fill_options(&mut options);
        let names = "pushed@pixel=push:64,pushed@closesthit=push:64,scale=constant:3:-0.5,\
                     Particles=binding:1:2:9,Material=record:8";
        expected.set("bind-by-name", names).unwrap();
        expected.set("vertex-layouts", "COLOR=2+POSITION=0").unwrap();
        (expected.flip_y, expected.max_tessellation_factor) = (true, Some(2));
        assert_eq!(options, expected);
    }

    #[test]
    fn a_mistake_has_its_line_and_its_cause() {
        for (right, wrong, message) in [
            ("flip-y", "flip", "line 2: there is no option \"flip\""),
            (
                "= 8\n\n[[rule]]",
                "= 1.5\n\n[[rule]]",
                "line 3: the option max-tessellation-factor takes",
            ),
            ("flip-y = true", "bind-by-name = ''", "line 2: the file's rules already give"),
            ("\"pushed\"", "\"a,b\"", "line 6: `name` must be a name in HLSL"),
            ("constants = 64", "address = 0", "line 8: a rule with `name` has no key `address`"),
            ("= 64", "= 2", "line 8: `constants` must be an offset"),
            ("default = -0.5", "", "line 10: a rule with `constant_id` needs `default`"),
            ("-0.5", "nan", "line 13: `default` must be a number"),
            ("COLOR0 = 2", "COLOR0 = '2'", "line 26: an attribute is written"),
            ("COLOR0", "7", "line 26: an attribute is written"),
        ] {
            let error = BindingsFile::parse(TEXT.replace(right, wrong).as_bytes()).unwrap_err();
            assert!(error.starts_with(message), "{wrong}: {error}");
        }
    }
}
