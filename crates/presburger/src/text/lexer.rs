//! Splits text into tokens, and matches its brackets.
//!
//! A parenthesis may hold an expression or a condition. Each opening one records which, so that the
//! parser never has to try both.

use crate::error::{Error, ErrorKind, Result};
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Number,
    Name,
    Quoted,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Comma,
    Colon,
    Semicolon,
    Question,
    Arrow,
    Plus,
    Minus,
    Times,
    Slash,
    FloorSlash,
    Power,
    Mod,
    Floor,
    Ceil,
    FloorOfTwo,
    CeilOfTwo,
    Min,
    Max,
    Compare(Order),
    LexCompare(Order),
    And,
    Or,
    Not,
    Implies,
    Exists,
    True,
    False,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Less,
    AtMost,
    Equal,
    Differs,
    AtLeast,
    Greater,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: TokenKind,
    pub(super) text: &'a str,
    /// Of an opening bracket: the index of the closing one, or past the end if there is none.
    pub(super) partner: u32,
    /// Of an opening parenthesis.
    pub(super) holds_condition: bool,
}

const KEYWORDS: [(&str, TokenKind); 14] = [
    ("and", TokenKind::And),
    ("or", TokenKind::Or),
    ("floor", TokenKind::Floor),
    ("mod", TokenKind::Mod),
    ("exists", TokenKind::Exists),
    ("not", TokenKind::Not),
    ("implies", TokenKind::Implies),
    ("true", TokenKind::True),
    ("false", TokenKind::False),
    ("ceil", TokenKind::Ceil),
    ("floord", TokenKind::FloorOfTwo),
    ("ceild", TokenKind::CeilOfTwo),
    ("min", TokenKind::Min),
    ("max", TokenKind::Max),
];

#[inline]
fn word_kind(word: &str) -> TokenKind {
    if !(2..=7).contains(&word.len()) || word.ends_with(|last: char| last.is_ascii_digit()) {
        return TokenKind::Name;
    }
    KEYWORDS
        .iter()
        .find(|(keyword, _)| keyword.eq_ignore_ascii_case(word))
        .map_or(TokenKind::Name, |&(_, kind)| kind)
}

#[inline]
fn run_length(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !belongs(byte)).unwrap_or(bytes.len())
}

#[inline]
fn word_length(bytes: &[u8]) -> usize {
    let stem = run_length(bytes, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    stem + run_length(&bytes[stem..], |byte| byte == b'\'')
}

/// Whether isl keeps a word for what no set here has: an infinity, not-a-number or rational points.
/// Such a word is a name only where it is declared: as a parameter, by `exists` or with `=`.
#[inline]
pub(super) fn is_reserved(word: &str) -> bool {
    ["infty", "infinity", "nan", "rat"].iter().any(|reserved| reserved.eq_ignore_ascii_case(word))
}

/// Whether a name is one token without quotes. Before a bracket, each such word names a tuple.
pub(super) fn is_word(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && word_length(name.as_bytes()) == name.len()
}

/// Whether the name of a dimension reads back as itself without quotes.
pub(super) fn is_plain_name(name: &str) -> bool {
    is_word(name) && word_kind(name) == TokenKind::Name && !is_reserved(name)
}

/// The kind and the length of the token that `rest` starts with.
#[inline]
fn token(rest: &str) -> Result<(TokenKind, usize), String> {
    use {Order::*, TokenKind::*};
    let bytes = rest.as_bytes();
    Ok(match bytes {
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            let length = word_length(bytes);
            (word_kind(&rest[..length]), length)
        }
        [b'0'..=b'9', ..] => (Number, run_length(bytes, |byte| byte.is_ascii_digit())),
        [b'"', inside @ ..] => {
            let mut escaped = false;
            let is_end = |&byte: &u8| {
                !std::mem::replace(&mut escaped, false) && {
                    escaped = byte == b'\\';
                    byte == b'"'
                }
            };
            (Quoted, inside.iter().position(is_end).ok_or("the quoted name has no end")? + 2)
        }
        [b'-', b'>', ..] => (Arrow, 2),
        [b'<', b'<', b'=', ..] => (LexCompare(AtMost), 3),
        [b'>', b'>', b'=', ..] => (LexCompare(AtLeast), 3),
        [b'<', b'<', ..] => (LexCompare(Less), 2),
        [b'>', b'>', ..] => (LexCompare(Greater), 2),
        [b'<', b'=', ..] => (Compare(AtMost), 2),
        [b'>', b'=', ..] => (Compare(AtLeast), 2),
        [b'=', b'=', ..] => (Compare(Equal), 2),
        [b'!', b'=', ..] => (Compare(Differs), 2),
        [b'&', b'&', ..] | [b'/', b'\\', ..] => (And, 2),
        [b'|', b'|', ..] | [b'\\', b'/', ..] => (Or, 2),
        [b'/', b'/', ..] => (FloorSlash, 2),
        [b'<', ..] => (Compare(Less), 1),
        [b'>', ..] => (Compare(Greater), 1),
        [b'=', ..] => (Compare(Equal), 1),
        [b'(', ..] => (OpenParen, 1),
        [b')', ..] => (CloseParen, 1),
        [b'[', ..] => (OpenBracket, 1),
        [b']', ..] => (CloseBracket, 1),
        [b'{', ..] => (OpenBrace, 1),
        [b'}', ..] => (CloseBrace, 1),
        [b',', ..] => (Comma, 1),
        [b':', ..] => (Colon, 1),
        [b';', ..] => (Semicolon, 1),
        [b'?', ..] => (Question, 1),
        [b'+', ..] => (Plus, 1),
        [b'-', ..] => (Minus, 1),
        [b'*', ..] => (Times, 1),
        [b'/', ..] => (Slash, 1),
        [b'^', ..] => (Power, 1),
        [b'%', ..] => (Mod, 1),
        [b'&', ..] => (And, 1),
        [b'|', ..] => (Or, 1),
        [b'!', ..] => (Not, 1),
        _ => {
            return Err(format!(
                "unexpected character {:?}",
                rest.chars().next().unwrap_or_default()
            ));
        }
    })
}

#[inline]
fn skip_blanks(mut rest: &str) -> &str {
    loop {
        rest = match rest.as_bytes() {
            [b' ' | b'\t'..=b'\r', ..] | [b'\\', b'\n' | b'\r', ..] => &rest[1..],
            [b'#', ..] => rest.trim_start_matches(|character| !matches!(character, '\n' | '\r')),
            [0x80..=0xff, ..] if rest.starts_with(char::is_whitespace) => rest.trim_start(),
            _ => return rest,
        }
    }
}

/// What has been seen directly inside a bracket that is still open.
struct Open {
    index: usize,
    has_logic: bool,
    /// Any condition in it belongs to a selection or to a piece.
    holds_value: bool,
    /// The colons still to come before the body of a quantifier: its own, and those of selections.
    awaited_colons: usize,
}

impl Open {
    fn see(&mut self, kind: TokenKind, previous: Option<TokenKind>) {
        match kind {
            TokenKind::Exists => self.awaited_colons += 1,
            TokenKind::OpenParen if previous == Some(TokenKind::Exists) => self.awaited_colons -= 1,
            TokenKind::Question if self.awaited_colons > 0 => self.awaited_colons += 1,
            TokenKind::Colon if self.awaited_colons > 0 => self.awaited_colons -= 1,
            TokenKind::Question | TokenKind::Colon => self.holds_value = true,
            _ => {}
        }
    }
}

/// The tokens of `text`, of which the last is [`TokenKind::End`].
pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>> {
    let mut tokens: Vec<Token<'_>> = Vec::with_capacity(text.len() / 2 + 2);
    let mut open: smallvec::SmallVec<[Open; 8]> = smallvec::SmallVec::new();
    let mut rest = skip_blanks(text);
    while !rest.is_empty() {
        let here = |error: Error| error.at_offset(text, text.len() - rest.len());
        let (kind, length) =
            token(rest).map_err(|cause| here(Error::new(ErrorKind::Parse, cause)))?;
        if let Some(inner) = open.last_mut() {
            inner.see(kind, tokens.last().map(|previous| previous.kind));
        }
        let mut has_logic = false;
        match kind {
            TokenKind::OpenParen | TokenKind::OpenBracket if open.len() >= limits::NESTING => {
                return Err(here(limits::too_deep()));
            }
            TokenKind::OpenParen | TokenKind::OpenBracket => open.push(Open {
                index: tokens.len(),
                has_logic,
                holds_value: false,
                awaited_colons: 0,
            }),
            TokenKind::CloseParen | TokenKind::CloseBracket => {
                if let Some(closed) = open.pop() {
                    has_logic = closed.has_logic && !closed.holds_value;
                    tokens[closed.index].partner = u32::try_from(tokens.len())
                        .map_err(|_| here(Error::limit("the text is too long")))?;
                    tokens[closed.index].holds_condition = has_logic;
                }
            }
            TokenKind::Compare(_)
            | TokenKind::LexCompare(_)
            | TokenKind::Exists
            | TokenKind::True
            | TokenKind::False => has_logic = true,
            _ => {}
        }
        if has_logic && let Some(inner) = open.last_mut() {
            inner.has_logic = true;
        }
        tokens.push(Token {
            kind,
            text: &rest[..length],
            partner: u32::MAX,
            holds_condition: false,
        });
        rest = skip_blanks(&rest[length..]);
    }
    // So that the error is about the missing bracket, and not about what it holds.
    open.iter().for_each(|unclosed| tokens[unclosed.index].holds_condition = unclosed.has_logic);
    tokens.push(Token {
        kind: TokenKind::End,
        text: rest,
        partner: u32::MAX,
        holds_condition: false,
    });
    Ok(tokens)
}
