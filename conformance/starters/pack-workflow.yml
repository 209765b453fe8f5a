name: Test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  rolecall:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: npm install
      - run: npm run prepublishOnly
