"""Benchmarks: `python3 tasks.py bench [NAME...]`. Each figure stands beside its baseline."""
