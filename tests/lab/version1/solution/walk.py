row = [input(), input()][1]
moves = row.index("B") - row.index("A")
print("NO" if "#" in row else f"YES {moves} {'R' * moves}")
