//! Streaming cells out of a store.

use std::iter;

use rusqlite::{OptionalExtension, params};

use super::{Store, row};
use crate::{Board, Cell, Error, Grid, Question};

/// Cells read at once. A run cannot commit while a query is open, so each is short.
const PAGE: usize = 1024;

impl Store {
    /// The recorded cells in order: those of a grid, or all.
    pub fn cells<'a>(&'a self, grid: Option<&'a Grid>) -> impl Iterator<Item = Result<Cell, Error>> + 'a {
        let stretches: Vec<(Board, Board)> = match grid {
            None => vec![(Board::FIRST, Board::LAST)],
            Some(grid) => {
                let row = |holes| {
                    let (first, last) = grid.stones_at(holes).into_inner();
                    (Board { holes, stones: first }, Board { holes, stones: last })
                };
                grid.holes().map(row).collect()
            }
        };
        let is_wanted = move |cell: &Cell| grid.is_none_or(|grid| grid.contains(cell.board));
        let cells = stretches.into_iter().flat_map(|(first, last)| self.stretch(first, last));
        cells.filter(move |cell| cell.as_ref().map_or(true, is_wanted))
    }

    /// Every cell of a grid in order, those with no finding too.
    pub fn every_cell<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = Result<Cell, Error>> + 'a {
        let mut recorded = self.cells(Some(grid)).peekable();
        grid.boards().map(move |board| {
            let next = recorded.next_if(|cell| cell.as_ref().map_or(true, |cell| cell.board == board));
            next.unwrap_or_else(|| Ok(Cell::untried(board)))
        })
    }

    /// One cell, with no findings if it was never tried.
    pub fn cell(&self, board: Board) -> Result<Cell, Error> {
        Ok(self.page(board, board)?.0.pop().unwrap_or_else(|| Cell::untried(board)))
    }

    /// The least and the greatest N and K among the recorded cells.
    pub fn corners(&self) -> Result<(Board, Board), Error> {
        let query =
            "SELECT min(holes), min(stones), max(holes), max(stones) FROM findings HAVING count(*) > 0";
        let corners = self.with(|connection| {
            let corner = |row: &rusqlite::Row, at: usize| -> rusqlite::Result<Board> {
                Ok(Board { holes: row.get(at)?, stones: row.get(at + 1)? })
            };
            connection.query_one(query, [], |row| Ok((corner(row, 0)?, corner(row, 2)?))).optional()
        })?;
        corners.ok_or_else(|| Error::NoCells(self.path.clone()))
    }

    /// The proof file that was kept for a finding.
    pub(crate) fn proof_text(&self, board: Board, question: Question) -> Result<Option<String>, Error> {
        self.with(|connection| {
            connection
                .prepare_cached("SELECT proof FROM proofs WHERE (holes, stones, question) = (?, ?, ?)")?
                .query_one(params![board.holes, board.stones, question.word()], |row| row.get(0))
                .optional()
        })
    }

    fn stretch(&self, first: Board, last: Board) -> impl Iterator<Item = Result<Cell, Error>> {
        let mut next = Some(first);
        let pages = iter::from_fn(move || {
            Some(match self.page(next.take()?, last) {
                Ok((cells, rest)) => {
                    next = rest;
                    cells.into_iter().map(Ok).collect()
                }
                Err(error) => vec![Err(error)],
            })
        });
        pages.flatten()
    }

    /// The first cells between two boards, and the board with which the rest begins.
    fn page(&self, first: Board, last: Board) -> Result<(Vec<Cell>, Option<Board>), Error> {
        self.with(|connection| {
            let mut query = connection.prepare_cached(
                "SELECT * FROM findings WHERE (holes, stones) BETWEEN (?, ?) AND (?, ?) ORDER BY holes, stones",
            )?;
            let mut cells: Vec<Cell> = Vec::new();
            for row in query.query_map(params![first.holes, first.stones, last.holes, last.stones], row::read)? {
                let (board, finding) = row?;
                if cells.last().is_none_or(|cell| cell.board != board) {
                    if cells.len() == PAGE {
                        return Ok((cells, Some(board)));
                    }
                    cells.push(Cell::untried(board));
                }
                cells.last_mut().expect("the board has a cell by now").set(finding);
            }
            Ok((cells, None))
        })
    }
}
