resource "aws_security_group" "proxy" {
  name_prefix = "proxy-"
  description = "Public reverse proxy"

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_instance" "server" {
  ami           = "ami-0aaa1111"
  instance_type = "t3.micro"

  vpc_security_group_ids = [aws_security_group.proxy.id]

  lifecycle {
    create_before_destroy = true
  }
}
