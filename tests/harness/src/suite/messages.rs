//! What the messages of Ferry and of the validation layer mean for a test.

use super::NotApplicable;
use crate::execute::Support;
use crate::gpu::{Instance, Message};
use anyhow::{Context, Result, bail, ensure};

/// Ferry refused a shader with this message.
#[derive(Debug)]
pub struct Refused(pub String);

impl std::fmt::Display for Refused {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        // The cause goes first, so that failures group by it rather than by the shader's name.
        let cause = self.0.split_once("\": ").map_or(&*self.0, |(_, cause)| cause);
        write!(f, "Ferry: {cause}")
    }
}

/// Where an error is `expected`, only Ferry's refusal with that text is a success.
pub fn expect_error(result: Result<()>, expected: Option<&str>) -> Result<()> {
    let Some(expected) = expected else { return result };
    let error = result.err().context("the shaders were translated without an error")?;
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(Refused(message)), _) if message.contains(expected) => Ok(()),
        // A test can expect Ferry to name a feature that the device lacks.
        (_, Some(NotApplicable(cause))) if cause.ends_with(expected) => Ok(()),
        _ => Err(error),
    }
}

pub struct Messages<'a> {
    instance: &'a Instance,
    support: &'a Support,
    /// Ferry's warnings, which fail no test.
    warnings: Vec<Message>,
}

impl<'a> Messages<'a> {
    pub fn new(instance: &'a Instance, support: &'a Support) -> Self {
        Self { instance, support, warnings: Vec::new() }
    }

    pub fn expect_warning(&self, expected: &str) -> Result<()> {
        let found = self.warnings.iter().any(|warning| warning.text.contains(expected));
        ensure!(found, "no warning has {expected:?}\n{:?}", self.warnings);
        Ok(())
    }

    /// Exactly one for each pattern, in which `*` stands for any text.
    pub fn expect_findings(&self, patterns: &[String]) -> Result<()> {
        let findings = self.warnings.iter().filter(|it| it.id == "Ferry-finding");
        let texts: Vec<_> = findings.map(|it| &it.text).collect();
        let fits = |text: &str, pattern: &str| {
            pattern.split('*').try_fold(text, |rest, part| Some(rest.split_once(part)?.1)).is_some()
        };
        let is_found = |pattern: &String| texts.iter().any(|text| fits(text, pattern));
        ensure!(
            texts.len() == patterns.len() && patterns.iter().all(is_found),
            "the findings differ from {patterns:#?}\n{texts:#?}"
        );
        Ok(())
    }

    /// Turns the first message of a step into its error, as it says more than a `VkResult`.
    pub fn check<T>(&mut self, result: Result<T>) -> Result<T> {
        let (ferrys, others): (Vec<_>, Vec<_>) =
            self.instance.take_messages().into_iter().partition(Message::is_from_ferry);
        if let Some(Message { id, text, .. }) = others.first() {
            bail!("validation: {id}\n{text}");
        }
        if let Some(error) = ferrys.iter().find(|message| message.is_error) {
            ensure!(result.is_err(), "the call succeeded after an error: {error}");
            let mut words = error.text.split([' ', ',']).skip_while(|&word| word != "needs");
            if let Some(lacking) = words.nth(1).filter(|it| self.support.lookup(it) == Some(false))
            {
                bail!(NotApplicable(format!("the device lacks {lacking}")));
            }
            bail!(Refused(error.text.clone()));
        }
        self.warnings.extend(ferrys);
        result
    }
}
