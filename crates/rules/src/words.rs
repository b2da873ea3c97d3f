//! Enums that are written as words.

/// An enum whose values are written as single words, in options and in JSON alike.
/// A function after `else` may give a better error for a word that is none of them.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$value_doc:meta])* $value:ident = $word:literal $(| $alias:literal)?,)+ } $(else $refusal:path)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$value_doc])* #[serde(rename = $word $(, alias = $alias)?)] $value,)+
        }

        impl $name {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$value),+];

            /// The word that names this value.
            pub fn word(self) -> &'static str {
                match self { $(Self::$value => $word),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::InputError;

            fn from_str(text: &str) -> Result<Self, $crate::InputError> {
                match text.trim().to_lowercase().as_str() {
                    $($word $(| $alias)? => Ok(Self::$value),)+
                    $(word if let Some(error) = $refusal(word) => Err(error),)?
                    _ => Err($crate::InputError::Word {
                        found: $crate::error::excerpt(text),
                        expected: [$($word),+].join(", "),
                    }),
                }
            }
        }
    };
}

pub(crate) use words;
