def test_version(wendway):
    assert wendway("--version").stdout.startswith("wendway 0.")
