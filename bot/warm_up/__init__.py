"""Readies the one worker that is kept, so that a table's first picture is as quick as its second."""
