#!/bin/sh
# Makes ./site, shaped like Raspberry Pi's archive, around Debian's own kernel and firmware.
# Usage: stand_in_archive.sh KERNEL_DEBS FIRMWARE_DEBS
set -eu
export GNUPGHOME="$PWD/gpg"
index=dists/trixie/main/binary-arm64
mkdir -m 700 gpg
mkdir -p site/pool "site/$index"
gpg --quiet --batch --passphrase '' --quick-generate-key stand-in ed25519 sign never
gpg --list-keys --with-colons | awk -F: '/^fpr/ { printf $10; exit }' >fingerprint

package() {
    mkdir -p "$1/DEBIAN"
    printf '%s\n' "Package: $1" "Version: 1:1+rpt1" "Architecture: arm64" "Maintainer: none" \
        "Description: stand-in" "${2:-Section: misc}" >"$1/DEBIAN/control"
    dpkg-deb -Znone --build "$1" "site/pool/$1_1_arm64.deb"
}

kernel=linux-image-6.0-rpi-v8
mkdir -p $kernel/boot $kernel/usr/lib/$kernel/overlays
for deb in "$1"/linux-[bm]*-[0-9]*.deb; do dpkg-deb --extract "$deb" $kernel; done
mv $kernel/usr/lib/modules/*/vmlinuz $kernel/boot/vmlinuz-6.0
rm -r $kernel/usr/lib/modules/*/kernel/drivers/net
echo overlay >$kernel/usr/lib/$kernel/overlays/vc4-kms-v3d.dtbo
package $kernel
package linux-image-rpi-v8 "Depends: $kernel"

dpkg-deb --extract "$2"/raspi-firmware_*.deb raspi-firmware
package raspi-firmware

wifi=firmware-brcm80211
chip=/usr/lib/firmware/cypress/cyfmac43455-sdio
mkdir -p $wifi${chip%/*} $wifi/DEBIAN
touch $wifi$chip-standard.bin $wifi$chip-minimal.bin
cat >$wifi/DEBIAN/postinst <<END
#!/bin/sh
update-alternatives --install $chip.bin cyfmac43455-sdio.bin $chip-standard.bin 50
update-alternatives --install $chip.bin cyfmac43455-sdio.bin $chip-minimal.bin 10
END
chmod 755 $wifi/DEBIAN/postinst
package $wifi

keyring=raspberrypi-archive-keyring
mkdir -p $keyring/usr/share/keyrings
gpg --export >$keyring/usr/share/keyrings/$keyring.pgp
package $keyring

cd site
apt-ftparchive packages pool >$index/Packages
gzip --keep $index/Packages
apt-ftparchive -o 'APT::FTPArchive::Release::Origin=Raspberry Pi Foundation' \
    -o APT::FTPArchive::Release::Codename=trixie release dists/trixie >../Release
gpg --clearsign <../Release >dists/trixie/InRelease
gpgconf --kill gpg-agent
