//! The dialect of YAML in which isl writes trees and their inputs.
//!
//! It is not YAML proper, so a general reader does not serve: a relation may stand without quotes,
//! braces and colons included, and run over several lines. Within quotes, a backslash escapes a quote
//! or a backslash and is itself elsewhere, as in the connective `/\`.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use presburger::{Error, ErrorKind};

/// The deepest nesting of mappings and lists, which keeps every walk of a tree within the stack.
const MAX_NESTING: usize = 200;

/// The keys whose value, if it starts with `[`, is a list and not a relation.
const LIST_KEYS: [&str; 3] = ["sequence", "set", "coincident"];

/// A value and the place where it starts.
pub(crate) struct Value<'a> {
    source: &'a str,
    offset: usize,
    content: Content<'a>,
}

enum Content<'a> {
    Text(Cow<'a, str>),
    List(Vec<Value<'a>>),
    Mapping(Vec<(&'a str, Value<'a>)>),
}

impl<'a> Value<'a> {
    pub(crate) fn read(source: &'a str) -> Result<Value<'a>, Error> {
        let mut reader =
            Reader { source: source.trim_start_matches('\u{feff}'), offset: 0, nesting: 0 };
        let value = reader.value("", false)?;
        match reader.peek() {
            None => Ok(value),
            Some(_) => Err(reader.error("unexpected text; check its indentation")),
        }
    }

    pub(crate) fn error(&self, message: impl Into<String>) -> Error {
        error_at(self.source, self.offset, message.into())
    }

    pub(crate) fn text(&self) -> Result<&str, Error> {
        match &self.content {
            Content::Text(text) => Ok(text),
            _ => Err(self.error("expected a single value")),
        }
    }

    /// Parses a relation or a function. An error gets its position in the whole document.
    pub(crate) fn parse<T: FromStr<Err = Error>>(&self) -> Result<T, Error> {
        self.text()?.parse().map_err(|error: Error| {
            let Some((line, column)) = error.position() else {
                return error;
            };
            let (first_line, first_column) = position(self.source, self.offset);
            let column = if line == 1 { first_column + column - 1 } else { column };
            Error::new(error.kind(), error.message().to_owned()).at(first_line + line - 1, column)
        })
    }

    pub(crate) fn flag(&self) -> Result<bool, Error> {
        match self.text()? {
            "0" => Ok(false),
            "1" => Ok(true),
            other => Err(self.error(format!("expected 0 or 1, found `{other}`"))),
        }
    }

    pub(crate) fn list(&self) -> Result<&[Value<'a>], Error> {
        match &self.content {
            Content::List(items) => Ok(items),
            _ => Err(self.error("expected a list")),
        }
    }

    fn entries(&self) -> &[(&'a str, Value<'a>)] {
        match &self.content {
            Content::Mapping(entries) => entries,
            _ => &[],
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Value<'a>> {
        self.entries().iter().find(|(own, _)| *own == key).map(|(_, value)| value)
    }

    pub(crate) fn require(&self, key: &str) -> Result<&Value<'a>, Error> {
        self.get(key).ok_or_else(|| self.error(format!("expected the key `{key}`")))
    }

    pub(crate) fn parse_key<T: FromStr<Err = Error>>(&self, key: &str) -> Result<Option<T>, Error> {
        self.get(key).map(Value::parse).transpose()
    }

    /// Refuses any key but these, and any key that comes twice.
    pub(crate) fn allow(&self, keys: &[&str]) -> Result<(), Error> {
        for (index, (key, value)) in self.entries().iter().enumerate() {
            if !keys.contains(key) {
                return Err(value.error(format!(
                    "unexpected key `{key}`; expected one of {}",
                    keys.join(", ")
                )));
            }
            if self.entries()[..index].iter().any(|(earlier, _)| earlier == key) {
                return Err(value.error(format!("the key `{key}` comes twice")));
            }
        }
        Ok(())
    }
}

/// Returns `value` as a string that reads back as it.
pub(crate) fn in_quotes(value: &dyn Display) -> String {
    format!("\"{}\"", value.to_string().replace('\\', "\\\\").replace('"', "\\\""))
}

fn position(source: &str, offset: usize) -> (usize, usize) {
    let before = &source[..offset];
    (before.matches('\n').count() + 1, before.chars().rev().take_while(|&c| c != '\n').count() + 1)
}

fn error_at(source: &str, offset: usize, message: String) -> Error {
    let (line, column) = position(source, offset);
    Error::new(ErrorKind::Parse, message).at(line, column)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    source: &'a str,
    offset: usize,
    nesting: usize,
}

impl<'a> Reader<'a> {
    fn error(&self, message: &str) -> Error {
        error_at(self.source, self.offset, message.to_owned())
    }

    fn rest(&self) -> &'a str {
        &self.source[self.offset..]
    }

    /// Skips white space and comments, and returns the next character.
    fn peek(&mut self) -> Option<char> {
        loop {
            let rest = self.rest().trim_start();
            self.offset = self.source.len() - rest.len();
            if !rest.starts_with('#') {
                return rest.chars().next();
            }
            self.offset += rest.find('\n').unwrap_or(rest.len());
        }
    }

    fn accept(&mut self, symbol: char) -> bool {
        let found = self.peek() == Some(symbol);
        self.offset += usize::from(found);
        found
    }

    /// Returns the column of the next token.
    fn column(&mut self) -> usize {
        self.peek();
        self.source[..self.offset].bytes().rev().take_while(|&byte| byte != b'\n').count()
    }

    /// Consumes `key:` if that comes next.
    fn key(&mut self) -> Option<&'a str> {
        self.peek();
        let word = self.rest().trim_start_matches('"');
        let (key, after) =
            word.split_at(word.find(|c: char| !c.is_ascii_alphabetic() && c != '_')?);
        let after = after.trim_start_matches('"').strip_prefix(':').filter(|_| !key.is_empty())?;
        self.offset = self.source.len() - after.len();
        Some(key)
    }

    fn at_key(mut self) -> bool {
        self.key().is_some()
    }

    /// Reads the value of `key`; `inline` tells whether it stands within brackets.
    fn value(&mut self, key: &str, inline: bool) -> Result<Value<'a>, Error> {
        let first = self.peek().ok_or_else(|| self.error("expected a value"))?;
        if self.nesting == MAX_NESTING {
            let (line, column) = position(self.source, self.offset);
            return Err(
                Error::limit(format!("more than {MAX_NESTING} levels of nesting")).at(line, column)
            );
        }
        self.nesting += 1;
        let mut offset = self.offset;
        let content = match first {
            '{' if (Reader { offset: offset + 1, ..*self }).at_key() => {
                Content::Mapping(self.bracketed('}', |reader| reader.entry(true))?)
            }
            '[' if LIST_KEYS.contains(&key) => {
                Content::List(self.bracketed(']', |reader| reader.value("", true))?)
            }
            '-' if !inline => Content::List(self.aligned(
                |mut reader| reader.accept('-'),
                |reader| {
                    reader.accept('-');
                    reader.value("", false)
                },
            )?),
            _ if !inline && self.at_key() => {
                Content::Mapping(self.aligned(Reader::at_key, |reader| reader.entry(false))?)
            }
            '"' => {
                offset += 1;
                Content::Text(self.quoted()?.into())
            }
            _ => Content::Text(self.unquoted(inline).into()),
        };
        self.nesting -= 1;
        Ok(Value { source: self.source, offset, content })
    }

    fn entry(&mut self, inline: bool) -> Result<(&'a str, Value<'a>), Error> {
        let key = self.key().ok_or_else(|| self.error("expected a key"))?;
        Ok((key, self.value(key, inline)?))
    }

    /// Reads items that start in one column.
    fn aligned<T>(
        &mut self,
        starts_item: impl Fn(Self) -> bool,
        item: impl Fn(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let (column, mut items) = (self.column(), Vec::new());
        while self.column() == column && starts_item(*self) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads items between brackets, with commas between them.
    fn bracketed<T>(
        &mut self,
        close: char,
        item: impl Fn(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.offset += 1;
        let mut items = Vec::new();
        while !self.accept(close) {
            if !items.is_empty() && !self.accept(',') {
                return Err(self.error(&format!("expected `,` or `{close}`")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn quoted(&mut self) -> Result<String, Error> {
        let (mut text, mut rest) = (String::new(), self.rest().char_indices().skip(1).peekable());
        while let Some((at, character)) = rest.next() {
            if character == '"' {
                self.offset += at + 1;
                return Ok(text);
            }
            let escaped =
                rest.next_if(|&(_, next)| character == '\\' && matches!(next, '"' | '\\'));
            text.push(escaped.map_or(character, |(_, next)| next));
        }
        Err(self.error("this string has no end"))
    }

    /// Reads up to the first end of a line or an item that is outside all brackets.
    fn unquoted(&mut self, inline: bool) -> &'a str {
        let (rest, mut open) = (self.rest(), 0_usize);
        let end = rest.char_indices().find(|&(at, c)| match c {
            '{' | '[' | '(' => {
                open += 1;
                false
            }
            '}' | ']' | ')' if open > 0 => {
                open -= 1;
                false
            }
            '\n' | '#' => open == 0 && !rest[..at].trim_end().ends_with("->"),
            ',' | '}' | ']' => open == 0 && inline,
            _ => false,
        });
        let text = &rest[..end.map_or(rest.len(), |(at, _)| at)];
        self.offset += text.len();
        text.trim_end()
    }
}
