# Stands in for Homebrew, with as much of its language as the formula speaks.
#   ruby brew.rb FORMULA PREFIX   in the unpacked source: installs, tests, and prints the url and the checksum
class Formula
  FACTS = {}

  class << self
    %i[desc homepage url sha256 license depends_on uses_from_macos].each do |name|
      define_method(name) { |value| FACTS[name] = value }
    end

    def test(&block) = define_method(:test, &block)
  end

  def prefix = ARGV[1]
  def bin = "#{prefix}/bin"
  def bash_completion = "#{prefix}/etc/bash_completion.d"
  def version = FACTS[:url][/-([\d.]+)\.tar\.gz\z/, 1]
  def system(*command) = super(*command, exception: true)
  def shell_output(command) = `#{command}`.tap { abort "#{command} failed" unless $?.success? }
  def assert_match(part, text) = text.include?(part) || abort("no #{part} in #{text}")
end

load ARGV[0]
formula = KubectlInspectGpushare.new
formula.install
formula.test
puts Formula::FACTS.values_at(:homepage, :url, :sha256)
