format: 2
plugins: [profile.py]
specs: [specs]
backends:
  numpy: {profile: mine}
