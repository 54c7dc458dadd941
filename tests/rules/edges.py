def edges(printed):
    """Both ends of each row of a table as its source prints it: `00-53 None; 54-91 One`."""
    cases = []
    for row in printed.replace("\n", ";").split(";"):
        if row.strip():
            throws, result = row.split(maxsplit=1)
            cases += [(int(throw), result.strip()) for throw in dict.fromkeys(throws.split("-"))]
    return cases
