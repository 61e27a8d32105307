# `npm run package` builds for the system that it runs on. docs/install.md describes the result.
appId: app.counterfoil.desktop
productName: Counterfoil
copyright: The Counterfoil authors
artifactName: counterfoil-${version}-${os}-${arch}.${ext}
directories:
  output: release/installers
  buildResources: packaging
icon: packaging/icon.png
publish: null

# The archive holds the shell alone. The core runs outside it on its own Node, so nothing is rebuilt for Electron.
files:
  - dist/main/*.js
  - dist/domain/{commands,failure}.js
  - dist/paths.js
  - "!node_modules"
npmRebuild: false
extraResources:
  - from: release/stage
    to: .
electronLanguages: [en, en-US, en-GB, de, ko, zh-CN, zh_CN]

electronFuses:
  runAsNode: false
  enableCookieEncryption: false # It would ask for the keychain, and the window keeps no cookies.
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

win:
  target: nsis
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true

mac:
  target: dmg
  category: public.app-category.finance
  hardenedRuntime: true
  entitlements: packaging/entitlements.plist
  entitlementsInherit: packaging/entitlements.plist
  extendInfo:
    NSCameraUsageDescription: Counterfoil uses the camera to photograph receipts.
    NSLocalNetworkUsageDescription: Counterfoil looks for scanners on your network when you ask it to.
    NSBonjourServices: [_uscan._tcp, _uscans._tcp]

# No AppImage: its desktop entry turns Chromium's sandbox off.
linux:
  target: deb
  category: Office
  maintainer: The Counterfoil authors
  synopsis: Reads receipts, invoices and shipping notes offline
deb:
  recommends: [sane-utils]
