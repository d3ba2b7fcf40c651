//! The words of an automaton, and walking them. `shaders/shared/automaton.wesl` is the twin.
//!
//! | Record | Words |
//! |---|---|
//! | Row | Its facts, its room for plain text, a word for each 16 bytes, and an action for each run of bytes |
//! | Branch | A threshold, and the links below it and from it on |
//! | Call | The link into a string, array or object, and the link to go on with after each of its exits |
//!
//! A link is the address of a row or of a branch. An action is an operation above its operand.

use alloc::vec::Vec;

use crate::{SPACES, TOKEN_DEPTH};

/// A row's facts: whether the text is in the language, and whether the byte below is the only way on.
pub const ACCEPTS: u32 = 1 << 9;
pub const FORCES: u32 = 1 << 8;
/// Plain text is allowed as long as the count and its characters add up to no more than this word.
/// 0 says nothing.
pub const ROW_ROOM: u32 = 1;
/// Each has a bit for every byte that starts a run, and above those the number of earlier such bytes.
pub const ROW_RUNS: u32 = 2;
pub const ROW_ACTIONS: u32 = ROW_RUNS + 16;

/// The row of a text that has left the language, and that of a whole text which nothing can follow.
pub const DEAD: u32 = 0;
pub const FINISHED: u32 = ROW_ACTIONS + 1;
/// The address of the first link.
pub const START: u32 = 2 * FINISHED;

/// Set in a link to a branch.
pub const BRANCH: u32 = 1 << 24;
/// Set in a threshold that concerns the depth, and not the count.
pub const BY_DEPTH: u32 = 1 << 31;
pub const OPERATION_SHIFT: u32 = 25;
/// These follow a link: plainly, counting a character or a member, or counting white space.
pub const MOVE: u32 = 0;
pub const COUNT: u32 = 1;
pub const SPACE: u32 = 2;
/// The operand is the address of a call, which goes on the stack with the count.
pub const CALL: u32 = 3;
/// The operand is the number of an exit, from 1.
pub const RETURN: u32 = 4;

/// A call's address, and the count of its caller.
type Frame = [u32; 2];

/// Where a text stands.
#[derive(Clone, Debug, Default)]
pub struct Cursor {
    pub row: u32,
    pub count: u32,
    pub spaces: u32,
    pub frames: Vec<Frame>,
}

impl Cursor {
    pub fn is_nested(&self) -> bool {
        !self.frames.is_empty()
    }
}

/// Where one more token leads, without changing the cursor.
pub struct Walk {
    pub row: u32,
    count: u32,
    spaces: u32,
    /// The cursor's frames that are left, and those that the token has added.
    kept: usize,
    added: usize,
    frames: [Frame; TOKEN_DEPTH as usize],
}

#[derive(Clone, Copy)]
pub struct Automaton<'a>(pub &'a [u32]);

impl Automaton<'_> {
    pub fn start(self) -> Cursor {
        Cursor { row: self.row_of(self.word(START), 0, 0), ..Cursor::default() }
    }

    pub fn accepts(self, row: u32) -> bool {
        self.word(row) & ACCEPTS != 0
    }

    /// The byte that must come next, if there is one.
    pub fn forced(self, row: u32) -> Option<u8> {
        (self.word(row) & FORCES != 0).then_some(self.word(row) as u8)
    }

    /// The characters of plain text that may follow, if that alone decides.
    pub fn room(self, cursor: &Cursor) -> Option<u32> {
        let room = self.word(cursor.row + ROW_ROOM);
        (room != 0).then(|| room.saturating_sub(cursor.count))
    }

    /// `DEAD` if the byte cannot follow.
    #[inline]
    pub fn action(self, row: u32, byte: u8) -> u32 {
        let runs = self.word(row + ROW_RUNS + u32::from(byte / 16));
        self.word(row + ROW_ACTIONS + (runs >> 16) + (runs << (31 - byte % 16)).count_ones())
    }

    #[inline]
    pub fn walk(self, cursor: &Cursor, token: &[u8]) -> Walk {
        let &Cursor { row, count, spaces, ref frames } = cursor;
        let mut walk =
            Walk { row, count, spaces, kept: frames.len(), added: 0, frames: Default::default() };
        for &byte in token {
            self.step(&mut walk, frames, byte);
            if walk.row == DEAD {
                break;
            }
        }
        walk
    }

    pub fn take(self, cursor: &mut Cursor, token: &[u8]) {
        let walk = self.walk(cursor, token);
        (cursor.row, cursor.count, cursor.spaces) = (walk.row, walk.count, walk.spaces);
        cursor.frames.truncate(walk.kept);
        cursor.frames.extend(&walk.frames[..walk.added]);
    }

    #[inline]
    fn step(self, walk: &mut Walk, earlier: &[Frame], byte: u8) {
        let action = self.action(walk.row, byte);
        let (operation, mut link) = (action >> OPERATION_SHIFT, action % (1 << OPERATION_SHIFT));
        walk.spaces = if operation == SPACE { walk.spaces + 1 } else { 0 };
        walk.count += u32::from(operation == COUNT);
        if walk.spaces > SPACES || (operation == CALL && walk.added == walk.frames.len()) {
            link = DEAD;
        } else if operation == CALL {
            walk.frames[walk.added] = [link, walk.count];
            (walk.added, walk.count, link) = (walk.added + 1, 0, self.word(link));
        } else if operation == RETURN {
            let [call, count] = if walk.added > 0 {
                walk.added -= 1;
                walk.frames[walk.added]
            } else {
                walk.kept -= 1;
                earlier[walk.kept]
            };
            (walk.count, link) = (count, self.word(call + link));
        }
        walk.row = self.row_of(link, walk.count, (walk.kept + walk.added) as u32);
    }

    #[inline]
    fn row_of(self, mut link: u32, count: u32, depth: u32) -> u32 {
        while link & BRANCH != 0 {
            let threshold = self.word(link - BRANCH);
            let value = if threshold & BY_DEPTH == 0 { count } else { depth | BY_DEPTH };
            link = self.word(link - BRANCH + 1 + u32::from(value >= threshold));
        }
        link
    }

    #[inline]
    fn word(self, address: u32) -> u32 {
        self.0[address as usize]
    }
}
