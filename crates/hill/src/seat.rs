use std::fmt;

use adjutant_engine::Role;

words! {
    /// A clique, known by its colour.
    pub enum Player { Grey, Green, Blue, Red }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    Referee,
    Player(Player),
    Public,
}

impl adjutant_engine::Seat for Seat {
    const ALL: &[Self] = &[
        Self::Referee,
        Self::Player(Player::Grey),
        Self::Player(Player::Green),
        Self::Player(Player::Blue),
        Self::Player(Player::Red),
        Self::Public,
    ];
    const REFEREE: Self = Self::Referee;

    fn role(self) -> Role {
        match self {
            Self::Referee => Role::Staff,
            Self::Player(_) => Role::Player,
            Self::Public => Role::Crowd,
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Referee => f.write_str("referee"),
            Self::Player(player) => f.write_str(&player.to_string().to_lowercase()),
            Self::Public => f.write_str("public"),
        }
    }
}
