#!/bin/sh
# Loads ply 2 of 3x3 into SQLite, and lists the openings that the first player loses.
# Name a file in place of :memory: to keep the database.
mtb dump 3x3 2 | sqlite3 :memory: \
    'CREATE TABLE margins (position TEXT PRIMARY KEY, margin INTEGER)' \
    '.mode tabs' '.import /dev/stdin margins' '.mode list' \
    'SELECT * FROM margins WHERE margin < 0 ORDER BY margin, position'
