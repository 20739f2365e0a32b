retake_python_test(fixtures_test.py)
retake_python_test(interface_test.py)
